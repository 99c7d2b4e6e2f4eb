//! Text as keyboards and phones really type it, in the letters that the signs' font has.

use nightdrive::Signs;
use unicode_normalization::UnicodeNormalization;

/// Joins accents to their letters, and respells what the font lacks where that changes no word. A letter such as Ł is
/// left to be refused by name, since L would misspell someone.
pub fn for_a_sign(text: &str) -> String {
    let mut plain = String::new();
    for typed in text.chars().filter(|&typed| !is_invisible(typed)).nfc() {
        let spelling = if Signs::can_show(typed) { None } else { respelt(typed) };
        plain += &spelling.unwrap_or_else(|| typed.into());
    }
    plain
}

/// Through its compatibility form, which spells out such things as `…`, `ﬁ` and full-width letters.
fn respelt(typed: char) -> Option<String> {
    let spell = |part: char| plain_form(part).map(String::from).or(Signs::can_show(part).then(|| part.into()));
    plain_form(typed).map(String::from).or_else(|| typed.nfkc().map(spell).collect())
}

fn plain_form(typed: char) -> Option<&'static str> {
    Some(match typed {
        '‘'..='‛' | 'ʼ' | 'ʻ' | 'ʹ' | '′' => "'",
        '“'..='‟' | '″' => "\"",
        '‐'..='―' | '−' | '⁃' => "-",
        _ if typed.is_whitespace() => " ",
        '‹' => "<",
        '›' => ">",
        '⁄' | '∕' => "/",
        '•' | '∙' | '‧' => "·",
        'œ' => "oe",
        'Œ' => "OE",
        'ẞ' => "SS",
        '€' => "EUR",
        _ => return None,
    })
}

/// Soft hyphens, joiners, marks of direction, variation selectors and the byte order mark, which come with pasted text.
fn is_invisible(typed: char) -> bool {
    matches!(
        typed,
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}'
    )
}

#[cfg(test)]
mod tests {
    use crate::Choices;

    fn shown(typed: &str) -> Result<String, String> {
        let mut choices = Choices::default();
        choices.set("sign", typed).map_err(|error| error.to_string())?;
        Ok(choices.signs.messages()[0].to_string())
    }

    #[test]
    fn typed_text_reads_like_clean_text() {
        let cases = [
            ("Bonne nuit Rene\u{301}e\n", "Bonne nuit Renée"),
            ("Nearly home…\r\n", "Nearly home..."),
            ("„Gute Nacht“ ‚Jo‘", "\"Gute Nacht\" 'Jo'"),
            ("It’s Jo\u{2011}Ann — ‹hi›", "It's Jo-Ann - <hi>"),
            ("\u{feff}Ge\u{ad}burts\u{200b}tag\u{202f}!\u{a0}©\u{fe0f}", "Geburtstag ! ©"),
            ("Mon cœur ﬁn Ｈｉ‼ 5€", "Mon coeur fin Hi!! 5EUR"),
            ("½ m² 3 µs ´", "½ m² 3 µs ´"),
        ];
        for (typed, clean) in cases {
            assert_eq!(shown(typed).as_deref(), Ok(clean));
        }
    }

    #[test]
    fn every_letter_of_the_font_is_the_same_when_decomposed() {
        for letter in 'À'..='ÿ' {
            let decomposed: String = unicode_normalization::UnicodeNormalization::nfd(letter).collect();
            assert_eq!(shown(&decomposed), Ok(letter.into()));
        }
    }

    #[test]
    fn a_letter_that_the_font_lacks_is_named_as_it_looks() {
        for (typed, letter) in [("Michał", "'ł'"), ("Dvor\u{30c}ák", "'ř'"), ("I ❤\u{fe0f} you", "'❤'")] {
            assert!(shown(typed).unwrap_err().contains(letter), "{typed}");
        }
    }
}
