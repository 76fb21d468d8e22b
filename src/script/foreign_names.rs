//! Names from other languages, and what kata has instead.

pub(super) struct ForeignName {
    names: &'static [&'static str],
    /// The built-in or keyword that means the same, where the name can just be swapped for it.
    pub(super) same: Option<&'static str>,
    pub(super) advice: &'static str,
}

pub(super) fn find(name: &str) -> Option<&'static ForeignName> {
    HABITS.iter().find(|habit| habit.names.contains(&name))
}

const fn same(names: &'static [&'static str], same: &'static str, advice: &'static str) -> ForeignName {
    ForeignName { names, same: Some(same), advice }
}

const fn other(names: &'static [&'static str], advice: &'static str) -> ForeignName {
    ForeignName { names, same: None, advice }
}

static HABITS: &[ForeignName] = &[
    same(&["null", "nil", "None", "NULL", "undefined"], "none", "write `none`"),
    same(&["True", "TRUE"], "true", "write `true`"),
    same(&["False", "FALSE"], "false", "write `false`"),
    same(&["length", "size"], "len", "write `x.len()`"),
    same(&["count"], "len", "write `list.len()`, or `list.filter(f).len()` for some of the items"),
    same(&["sorted"], "sort", "write `list.sort()` or `list.sort_by(f)`"),
    same(&["sortBy", "sort_by_key"], "sort_by", "write `list.sort_by(f)`"),
    same(&["groupBy"], "group_by", "write `list.group_by(f)`"),
    same(&["reversed", "rev"], "reverse", "write `x.reverse()`"),
    same(&["includes", "has"], "contains", "write `x.contains(part)`"),
    same(&["some"], "any", "write `list.any(f)`"),
    same(&["every"], "all", "write `list.all(f)`"),
    same(&["avg", "average"], "mean", "write `list.mean()`"),
    same(&["uniq", "distinct"], "unique", "write `list.unique()`"),
    same(&["flatMap"], "flat_map", "write `list.flat_map(f)`"),
    same(&["strip"], "trim", "write `text.trim()`"),
    same(&["skip"], "drop", "write `list.drop(n)`"),
    same(&["toFixed"], "fixed", "write `x.fixed(places)`"),
    same(&["toLowerCase", "to_lowercase", "downcase"], "lower", "write `text.lower()`"),
    same(&["toUpperCase", "to_uppercase", "upcase"], "upper", "write `text.upper()`"),
    other(&["reduce", "inject"], "write `list.fold(start, (so_far, x) => …)`, with the start first"),
    other(&["push", "append"], "a list never changes: `list + [x]` is a longer one, and `map` or `fold` builds one"),
    other(&["forEach", "for_each", "each"], "write `for x in list { … }`"),
    other(&["first", "head"], "write `list[0]`, or `list.take(n)` for several"),
    other(&["flatten", "flat"], "write `list.flat_map(x => x)`"),
    other(&["slice", "substring"], "write `x.drop(from).take(n)`"),
    other(
        &["sqrt", "pow", "exp", "log", "sin", "cos"],
        "kata's numbers are exact, so it has no such function; multiply for a power",
    ),
    other(&["ceil"], "write `-floor(-x)`"),
    other(&["str", "String", "toString", "to_string"], r#"put the value into a text: `"{x}"`"#),
    other(&["int", "parseInt"], "`number(text)` reads a number, and `floor(x)` makes one whole"),
    other(&["float", "parseFloat"], "`number(text)` reads a number"),
    other(
        &["println", "printf", "puts", "echo", "console"],
        r#"write `print value`, or `print "a text with {value}"`"#,
    ),
];

#[cfg(test)]
mod tests {
    use super::*;
    use crate::script::builtins;
    use crate::script::parse::is_name;

    #[test]
    fn each_habit_can_be_met() {
        for habit in HABITS {
            for name in habit.names {
                assert!(is_name(name) && builtins::find(name).is_none(), "{name} is known");
                assert!(find(name).is_some_and(|found| std::ptr::eq(found, habit)), "{name} is there twice");
            }
        }
    }
}
