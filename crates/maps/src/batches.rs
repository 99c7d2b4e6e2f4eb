//! Splits TOML between its tables. The parser takes a hundred times the size of its text, so a large map is given to
//! it a part at a time.

use toml_parser::Source;
use toml_parser::lexer::TokenKind;

const BATCH_BYTES: usize = 64 << 10;

/// Each part of `text`, after its offset. All but the first start with a table's header.
pub fn split(text: &str) -> Vec<(usize, &str)> {
    let mut starts = vec![0];
    let mut depth = 0usize;
    let mut starts_line = true;
    for token in Source::new(text).lex() {
        let at = token.span().start();
        match token.kind() {
            TokenKind::Whitespace => continue,
            TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => {
                if depth == 0 && starts_line && at > starts[starts.len() - 1] + BATCH_BYTES {
                    starts.push(at);
                }
                depth += 1;
            }
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => depth = depth.saturating_sub(1),
            _ => {}
        }
        starts_line = token.kind() == TokenKind::Newline;
    }
    starts.push(text.len());
    starts.windows(2).map(|ends| (ends[0], &text[ends[0]..ends[1]])).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parts_are_small_and_never_start_inside_a_value() {
        let table = "[[a]] # [\nname = '''\n[[a]]\n'''\nholes = [\n[[1, 2]],\n]\n";
        let text = table.repeat(20_000);
        let parts = split(&text);
        assert!(parts.iter().all(|(at, part)| at % table.len() == 0 && part.len() <= BATCH_BYTES + table.len()));
        assert_eq!(parts.into_iter().map(|(_, part)| part).collect::<String>(), text);
    }
}
