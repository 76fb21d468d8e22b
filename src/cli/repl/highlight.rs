//! Colour for the entry that is being typed.

use crate::bowling;
use crate::script::{Interpreter, Token, outline};

pub(super) const BOLD: &str = "1";
pub(super) const DIM: &str = "2";
const GREEN: &str = "32";
const YELLOW: &str = "33";
const MAGENTA: &str = "35";
const CYAN: &str = "36";

pub(super) fn paint(style: &str, text: &str) -> String {
    format!("\x1b[{style}m{text}\x1b[0m")
}

pub(super) fn entry(line: &str, interpreter: &Interpreter) -> String {
    if line.starts_with(':') {
        let (command, rest) = line.split_at(line.find(' ').unwrap_or(line.len()));
        paint(MAGENTA, command) + rest
    } else if bowling::is_marks(line) && line.contains(['X', 'x', '/']) {
        game(line)
    } else if interpreter.game_of(line).is_none() {
        script(line, interpreter)
    } else {
        line.to_owned()
    }
}

fn game(marks: &str) -> String {
    let painted = marks.chars().map(|mark| match mark {
        'X' | 'x' => paint(GREEN, &mark.to_string()),
        '/' => paint(CYAN, "/"),
        _ => mark.to_string(),
    });
    painted.collect()
}

fn script(line: &str, interpreter: &Interpreter) -> String {
    let mut painted = String::new();
    let mut end = 0;
    for (span, token) in outline(line, &interpreter.options).tokens {
        let style = match token {
            Token::Keyword => MAGENTA,
            Token::Comment => DIM,
            Token::Number => YELLOW,
            Token::Text | Token::Literal => GREEN,
            Token::Builtin | Token::Function => CYAN,
            Token::Operator | Token::Parameter | Token::Variable | Token::Field => continue,
        };
        painted += &line[end..span.start()];
        painted += &paint(style, &line[span.range()]);
        end = span.end();
    }
    painted + &line[end..]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sheet::Options;

    /// The entry, with each painted part as `<style:part>`.
    fn painted(line: &str) -> String {
        let mut painted = entry(line, &Interpreter::new(Options::default())).replace("\x1b[0m", ">");
        for style in [DIM, GREEN, YELLOW, MAGENTA, CYAN] {
            painted = painted.replace(&format!("\x1b[{style}m"), &format!("<{style}:"));
        }
        painted
    }

    #[test]
    fn a_script_is_painted_as_the_grammar_reads_it() {
        assert_eq!(painted(r#"print "a\"{len(x)}" # 1"#), r#"<35:print> <32:"a\"{><36:len>(x)<32:}"> <2:# 1>"#);
        assert_eq!(painted("let sum = 1.5; sum"), "<35:let> sum = <33:1.5>; sum");
        assert_eq!(painted("if [1].len( == \"é"), "<35:if> [<33:1>].<36:len>( == <32:\"é>");
    }

    #[test]
    fn a_sheet_line_is_no_broken_script() {
        for line in
            ["3 3 3 roi roi", "Ana: As Kd vs Bo: Qs Qd on Ac 7d 2h 9s 4c", "Bo: X7/9-X-88/-6XXX81 = 167", "1: A, E"]
        {
            assert_eq!(painted(line), line);
        }
        assert_eq!(painted("X 7/ 9"), "<32:X> 7<36:/> 9");
        assert_eq!(painted(":set lang en"), "<35::set> lang en");
    }
}
