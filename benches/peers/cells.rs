//! The floor for CSV: splits each row of a file with the csv crate, and prints the sum of the last column.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut reader = csv::Reader::from_path(std::env::args().nth(1).ok_or("usage: csv-peer FILE")?)?;
    let mut row = csv::StringRecord::new();
    let mut total = 0;
    while reader.read_record(&mut row)? {
        total += row[row.len() - 1].parse::<u64>()?;
    }
    println!("{total}");
    Ok(())
}
