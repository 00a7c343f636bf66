//! One term's place in one skill, packed in 32 bits: the skill's number, then how much each field uses it.

/// The most that the name, description, headings and body can each give. A body mentions much in passing.
const FIELD_REACH: [f32; 4] = [0.8, 0.9, 0.3, 0.4];

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Posting(pub u32);

/// Each share runs from 0 to 1, and grows ever more slowly with repeats.
#[derive(Clone, Copy, Default)]
pub struct Fields {
    pub in_name: bool,
    /// Only in a "do not use for" clause.
    pub is_excluded: bool,
    pub description: f32,
    pub headings: f32,
    pub body: f32,
}

impl Posting {
    pub fn new(skill: usize, fields: Fields) -> Posting {
        let steps = |share: f32, most: f32| (share * most + 0.6).min(most) as u32;
        let flags = u32::from(fields.in_name) << 15 | u32::from(fields.is_excluded) << 14;
        let shares =
            steps(fields.description, 31.0) << 9 | steps(fields.headings, 15.0) << 5 | steps(fields.body, 31.0);
        Posting((skill as u32) << 16 | flags | shares)
    }

    /// For a term that is no word: a pair, a name or a concept.
    pub fn with_strength(skill: usize, strength: f32) -> Posting {
        Posting::new(skill, Fields { description: strength, ..Fields::default() })
    }

    pub fn strength(self) -> f32 {
        self.fields().description
    }

    pub fn skill(self) -> usize {
        (self.0 >> 16) as usize
    }

    pub fn is_in_summary(self) -> bool {
        self.0 & 0xfe00 != 0
    }

    pub fn fields(self) -> Fields {
        Fields {
            in_name: self.0 & 1 << 15 != 0,
            is_excluded: self.0 & 1 << 14 != 0,
            description: (self.0 >> 9 & 31) as f32 * (1.0 / 31.0),
            headings: (self.0 >> 5 & 15) as f32 * (1.0 / 15.0),
            body: (self.0 & 31) as f32 * (1.0 / 31.0),
        }
    }
}

impl Fields {
    /// How present the term is in the whole skill. Each field fills part of what the others leave.
    pub fn presence(self) -> f32 {
        let [name, description, headings, body] = FIELD_REACH;
        let name = if self.in_name { name } else { 0.0 };
        1.0 - (1.0 - name)
            * (1.0 - description * self.description)
            * (1.0 - headings * self.headings)
            * (1.0 - body * self.body)
    }
}
