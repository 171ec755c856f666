//! Sorts the keys of compact JSON, which is several times faster than building a tree of it.

use std::ops::Range;

/// `json` must be valid and without spaces, as serde_json writes it.
pub(super) fn sort_keys(json: &mut [u8]) {
    Sorter { json, members: Vec::with_capacity(32), spare: Vec::new() }.value(0);
}

struct Sorter<'a> {
    json: &'a mut [u8],
    /// Those of the objects that are being read, the innermost last.
    members: Vec<Member>,
    spare: Vec<u8>,
}

struct Member {
    whole: Range<usize>,
    /// Without its quotes.
    key: Range<usize>,
}

/// Each method takes where something begins, and gives where it ends.
impl Sorter<'_> {
    fn value(&mut self, start: usize) -> usize {
        match self.json[start] {
            b'"' => self.string(start),
            b'{' if self.json[start + 1] == b'}' => start + 2,
            b'[' => self.list(start),
            b'{' => self.object(start),
            _ => {
                let rest = self.json[start..].iter();
                start + rest.take_while(|byte| !matches!(byte, b',' | b']' | b'}')).count()
            }
        }
    }

    fn string(&self, start: usize) -> usize {
        let mut at = start + 1;
        while self.json[at] != b'"' {
            at += if self.json[at] == b'\\' { 2 } else { 1 };
        }
        at + 1
    }

    /// Most lists hold only numbers and lists of them, which are passed over without a branch.
    fn list(&mut self, start: usize) -> usize {
        let (mut at, mut depth) = (start + 1, 1);
        while depth > 0 {
            let byte = self.json[at];
            depth += i32::from(byte == b'[') - i32::from(byte == b']');
            at = if matches!(byte, b'"' | b'{') { self.value(at) } else { at + 1 };
        }
        at
    }

    fn object(&mut self, start: usize) -> usize {
        let (first, mut at) = (self.members.len(), start);
        while self.json[at] != b'}' {
            let colon = self.string(at + 1);
            let end = self.value(colon + 1);
            self.members.push(Member { whole: at + 1..end, key: at + 2..colon - 1 });
            at = end;
        }
        let (json, members) = (&*self.json, &mut self.members[first..]);
        let key = |member: &Member| json[member.key.clone()].iter();
        if !members.is_sorted_by(|one, next| key(one).le(key(next))) {
            members.sort_by(|one, other| key(one).cmp(key(other)));
            self.spare.clear();
            self.spare.reserve(json.len());
            for member in members {
                self.spare.extend_from_slice(&json[member.whole.clone()]);
                self.spare.push(b',');
            }
            self.json[start + 1..at].copy_from_slice(&self.spare[..at - start - 1]);
        }
        self.members.truncate(first);
        at + 1
    }
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use super::*;

    #[test]
    fn it_gives_what_a_sorted_tree_does() {
        for json in [
            r#"{"b":[{"y":-1,"x":null},[],{},"]"],"a_b":{"d":"\\","c":"\"},"},"a":true,"a!":1.5}"#,
            r#"[7,{"é":"{","e":[[1,2],[3]],"":0},"x"]"#,
            "12",
        ] {
            let (mut sorted, mut tree) = (Vec::from(json), json.parse::<Value>().unwrap());
            sort_keys(&mut sorted);
            tree.sort_all_objects();
            assert_eq!(String::from_utf8(sorted).unwrap(), tree.to_string());
        }
    }
}
