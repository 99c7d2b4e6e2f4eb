//! The line at fault in a file that a person has edited.

/// The number, from 1, of the line that holds the byte at `offset`.
pub fn line_at(text: &[u8], offset: usize) -> usize {
    1 + text.iter().take(offset).filter(|&&byte| byte == b'\n').count()
}

/// What a web page or a word processor has left in the line of TOML at `offset`, which is hard to see.
pub fn pasted_mistake(text: &str, offset: usize) -> Option<&'static str> {
    let line = text.lines().nth(line_at(text.as_bytes(), offset) - 1)?.split('#').next()?;
    let mistakes = [
        ("```", "this fence is Markdown, and no part of the file"),
        ("\u{a0}", "there is a non-breaking space here: type a plain one"),
        ("“", "there are curly quotes here: type plain ones"),
        ("−", "there is a typeset minus sign here: type a hyphen"),
    ];
    mistakes.into_iter().find(|(sign, _)| line.contains(sign)).map(|(_, cause)| cause)
}
