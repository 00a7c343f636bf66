//! A JSON reader. Strings borrow from the input unless they hold escapes.

use std::borrow::Cow;

/// Real settings and events nest under ten deep; this keeps the stack safe.
pub const MAX_DEPTH: usize = 128;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Json<'a> {
    #[default]
    Null,
    Bool(bool),
    /// As written, so that a rewritten file keeps the user's digits.
    Number(Cow<'a, str>),
    Text(Cow<'a, str>),
    List(Vec<Json<'a>>),
    Object(Vec<(Cow<'a, str>, Json<'a>)>),
}

static NULL: Json<'static> = Json::Null;

impl<'a> Json<'a> {
    /// A whole document. The error gives the cause and the line.
    pub fn parse(text: &'a str) -> Result<Json<'a>, String> {
        let mut parser = Parser { text: text.trim_start_matches('\u{feff}'), at: 0 };
        let result = parser.value(0).and_then(|value| match parser.peek() {
            None => Ok(value),
            Some(_) => Err("text after the end"),
        });
        result.map_err(|cause| {
            let line = 1 + parser.text.bytes().take(parser.at).filter(|&byte| byte == b'\n').count();
            format!("{cause} on line {line}")
        })
    }

    /// The value that `text` starts with, if any, and how many bytes were read.
    pub fn parse_prefix(text: &'a str) -> (Option<Json<'a>>, usize) {
        let mut parser = Parser { text, at: 0 };
        (parser.value(0).ok(), parser.at.min(text.len()))
    }

    /// The member named `key`, or null. The last duplicate wins.
    pub fn get(&self, key: &str) -> &Json<'a> {
        self.members().iter().rev().find(|(name, _)| name == key).map_or(&NULL, |(_, value)| value)
    }

    pub fn members(&self) -> &[(Cow<'a, str>, Json<'a>)] {
        match self {
            Json::Object(members) => members,
            _ => &[],
        }
    }

    pub fn items(&self) -> &[Json<'a>] {
        match self {
            Json::List(items) => items,
            _ => &[],
        }
    }

    pub fn text(&self) -> Option<&str> {
        match self {
            Json::Text(text) => Some(text),
            _ => None,
        }
    }

    /// The member named `key` if it is a string, else "".
    pub fn text_at(&self, key: &str) -> &str {
        self.get(key).text().unwrap_or("")
    }

    /// The strings of a list, or a string alone.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.items().iter().filter_map(|item| item.text()).chain(self.text())
    }

    pub fn number(&self) -> Option<f64> {
        match self {
            Json::Number(digits) => digits.parse().ok(),
            _ => None,
        }
    }

    pub fn flag(&self) -> Option<bool> {
        match self {
            Json::Bool(flag) => Some(*flag),
            _ => None,
        }
    }

    pub fn into_owned(self) -> Json<'static> {
        let own = |text: Cow<str>| Cow::Owned(text.into_owned());
        match self {
            Json::Null => Json::Null,
            Json::Bool(flag) => Json::Bool(flag),
            Json::Number(digits) => Json::Number(own(digits)),
            Json::Text(text) => Json::Text(own(text)),
            Json::List(items) => Json::List(items.into_iter().map(Json::into_owned).collect()),
            Json::Object(members) => {
                Json::Object(members.into_iter().map(|(key, value)| (own(key), value.into_owned())).collect())
            }
        }
    }
}

type Parsed<T> = Result<T, &'static str>;

struct Parser<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Parser<'a> {
    fn rest(&self) -> &'a [u8] {
        self.text.as_bytes().get(self.at..).unwrap_or_default()
    }

    fn peek(&mut self) -> Option<u8> {
        self.at += self.rest().iter().take_while(|byte| byte.is_ascii_whitespace()).count();
        self.rest().first().copied()
    }

    fn eat(&mut self, token: &str) -> bool {
        let found = self.peek().is_some() && self.rest().starts_with(token.as_bytes());
        self.at += if found { token.len() } else { 0 };
        found
    }

    fn value(&mut self, depth: usize) -> Parsed<Json<'a>> {
        match self.peek().ok_or("the text ends early")? {
            b'"' => self.string().map(Json::Text),
            b'[' | b'{' if depth >= MAX_DEPTH => Err("nesting deeper than 128"),
            b'[' => self.sequence("]", |parser| parser.value(depth + 1)).map(Json::List),
            b'{' => self.sequence("}", |parser| parser.member(depth + 1)).map(Json::Object),
            b'-' | b'0'..=b'9' => self.number(),
            _ if self.eat("true") => Ok(Json::Bool(true)),
            _ if self.eat("false") => Ok(Json::Bool(false)),
            _ if self.eat("null") => Ok(Json::Null),
            _ => Err("expected a value"),
        }
    }

    fn sequence<T>(&mut self, close: &str, item: impl Fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        self.at += 1;
        let mut items = Vec::new();
        while !(items.is_empty() && self.eat(close)) {
            items.push(item(self)?);
            if self.eat(close) {
                break;
            } else if !self.eat(",") {
                return Err("expected a comma or a closing bracket");
            }
        }
        Ok(items)
    }

    fn member(&mut self, depth: usize) -> Parsed<(Cow<'a, str>, Json<'a>)> {
        if self.peek() != Some(b'"') {
            return Err("expected a key in double quotes");
        }
        let key = self.string()?;
        if !self.eat(":") {
            return Err("expected a colon");
        }
        Ok((key, self.value(depth)?))
    }

    fn number(&mut self) -> Parsed<Json<'a>> {
        let len = self.rest().iter().take_while(|byte| b"+-.eE0123456789".contains(byte)).count();
        let digits = &self.text[self.at..self.at + len];
        self.at += len;
        digits.parse::<f64>().map(|_| Json::Number(digits.into())).map_err(|_| "a malformed number")
    }

    fn string(&mut self) -> Parsed<Cow<'a, str>> {
        self.at += 1;
        let mut unescaped = String::new();
        loop {
            let len = plain_run(self.rest()).ok_or("a string is never closed")?;
            let run = &self.text[self.at..self.at + len];
            let closes = self.rest()[len] == b'"';
            self.at += len + 1;
            if closes && unescaped.is_empty() {
                return Ok(run.into());
            }
            unescaped.push_str(run);
            if closes {
                return Ok(unescaped.into());
            }
            unescaped.push(self.escape()?);
        }
    }

    fn escape(&mut self) -> Parsed<char> {
        let letter = self.rest().first().copied().filter(|letter| b"\"\\/bfnrtu".contains(letter));
        self.at += usize::from(letter.is_some());
        Ok(match letter.ok_or("an unknown escape (write \\\\ for a backslash)")? {
            b'b' => '\u{8}',
            b'f' => '\u{c}',
            b'n' => '\n',
            b'r' => '\r',
            b't' => '\t',
            b'u' => self.unicode().ok_or("a malformed \\u escape")?,
            other => other.into(),
        })
    }

    /// Half of a surrogate pair, which JavaScript can emit, becomes U+FFFD.
    fn unicode(&mut self) -> Option<char> {
        let text = self.text;
        let unit = |at: usize| u16::from_str_radix(text.get(at..at + 4)?, 16).ok();
        let first = unit(self.at)?;
        self.at += 4;
        let second = if self.rest().starts_with(b"\\u") { unit(self.at + 2) } else { None };
        let c = char::decode_utf16([first].into_iter().chain(second)).next()?.unwrap_or('\u{fffd}');
        self.at += 6 * (c.len_utf16() - 1);
        Some(c)
    }
}

/// Bytes before the next quote or backslash, eight at a time because prompts can be megabytes.
fn plain_run(bytes: &[u8]) -> Option<usize> {
    const ONES: u64 = u64::MAX / 255;
    let zero_bytes = |word: u64| word.wrapping_sub(ONES) & !word & (ONES << 7);
    let mut at = 0;
    for chunk in bytes.chunks_exact(8) {
        let word = u64::from_le_bytes(chunk.try_into().ok()?);
        let hits = zero_bytes(word ^ (ONES * 0x22)) | zero_bytes(word ^ (ONES * 0x5c));
        if hits != 0 {
            return Some(at + hits.trailing_zeros() as usize / 8);
        }
        at += 8;
    }
    Some(at + bytes[at..].iter().position(|byte| b"\"\\".contains(byte))?)
}
