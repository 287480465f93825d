//! The items of a list: how they are told apart, and how they print.

use super::{Value, ValueError};

/// Commas and semicolons separate items, and empty ones are passed over. In a list with neither,
/// so do the spaces between plain words. Single quotes keep an item whole.
pub(super) fn items<T: Value, List: FromIterator<T>>(text: &str) -> Result<List, ValueError> {
    let pieces = pieces(text);
    let mut items = Vec::new();
    for &piece in &pieces {
        if let Some(inner) = unquoted(piece) {
            items.push(T::parse(inner)?);
            continue;
        }
        let whole = T::parse(piece);
        // `1.5 MB` is one size, which prints without its space.
        let is_one_item =
            !is_words(piece) || whole.as_ref().is_ok_and(|item| !is_words(&item.print()));
        if is_one_item {
            items.push(whole?);
        } else if pieces.len() == 1 {
            let words: Result<Vec<T>, ValueError> =
                piece.split_whitespace().map(T::parse).collect();
            items.extend(words?);
        } else {
            let advice = "a comma between items, or single quotes around one that has spaces";
            return Err(ValueError::new(piece, advice));
        }
    }
    Ok(items.into_iter().collect())
}

pub(super) fn joined<'a, T: Value + 'a>(items: impl IntoIterator<Item = &'a T>) -> String {
    let print = |item: &T| -> String {
        let text = item.print();
        if needs_quotes(&text) { format!("'{text}'") } else { text }
    };
    items.into_iter().map(print).collect::<Vec<String>>().join(",")
}

fn pieces(text: &str) -> Vec<&str> {
    let mut pieces = Vec::new();
    for piece in text.split(',').map(str::trim) {
        match unquoted(piece) {
            Some(_) => pieces.push(piece),
            None => pieces.extend(piece.split(';').map(str::trim)),
        }
    }
    pieces.retain(|piece| !piece.is_empty());
    pieces
}

/// Several words, and not a path with a space in it.
fn is_words(text: &str) -> bool {
    text.contains(char::is_whitespace) && !text.contains(['/', '\\'])
}

fn needs_quotes(text: &str) -> bool {
    is_words(text) || text.contains(';')
}

/// Quotes that keep nothing together are part of the item.
fn unquoted(piece: &str) -> Option<&str> {
    piece.strip_prefix('\'')?.strip_suffix('\'').filter(|inner| needs_quotes(inner))
}
