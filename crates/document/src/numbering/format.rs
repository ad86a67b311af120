//! The ways to write a number in a label.

use serde::{Deserialize, Serialize};

/// Letters repeat once their alphabet is used up: z, aa, bb. Past this, a number is written in digits.
const MOST_REPEATS: usize = 30;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum NumberFormat {
    #[default]
    Decimal,
    /// With zeros in front, up to this many digits.
    Padded(u8),
    /// In the ten digits that follow this zero in Unicode.
    Digits(char),
    /// One to twenty, each a character from this one on.
    Enclosed(char),
    Dashed,
    Hexadecimal,
    LowerLetter,
    UpperLetter,
    LowerRoman,
    UpperRoman,
    Ordinal,
    CardinalText,
    OrdinalText,
    Chicago,
    LowerGreek,
    UpperGreek,
    LowerRussian,
    UpperRussian,
    ArabicAlphabet,
    ArabicAbjad,
    HebrewAlphabet,
    HebrewNumeral,
    Katakana,
    Iroha,
    Ganada,
    Chosung,
    HeavenlyStem,
    EarthlyBranch,
    IdeographDigits,
    Chinese,
    Japanese,
    Bullet,
    None,
}

impl NumberFormat {
    /// A number that the format has no way to write comes in plain digits.
    pub fn spell(self, number: u32) -> String {
        self.special(number).unwrap_or_else(|| number.to_string())
    }

    fn special(self, number: u32) -> Option<String> {
        let repeated = |alphabet: &str| repeated(alphabet, number);
        let once = |alphabet: &str| repeated(alphabet).filter(|letters| letters.chars().count() == 1);
        let cycled = |alphabet: &str| {
            Some(alphabet.chars().nth(number.checked_sub(1)? as usize % alphabet.chars().count())?.into())
        };
        let upper = |lower: Self| Some(lower.special(number)?.to_uppercase());
        match self {
            Self::Decimal => None,
            Self::Bullet | Self::None => Some(String::new()),
            Self::Padded(width) => Some(format!("{number:0width$}", width = usize::from(width))),
            Self::Digits(zero) => digits(number).map(|it| char::from_u32(zero as u32 + it as u32)).collect(),
            Self::Enclosed(one) => Some((one..).take(20).nth(number.checked_sub(1)? as usize)?.into()),
            Self::Dashed => Some(format!("- {number} -")),
            Self::Hexadecimal => Some(format!("{number:X}")),
            Self::LowerLetter => repeated("abcdefghijklmnopqrstuvwxyz"),
            Self::UpperLetter => upper(Self::LowerLetter),
            Self::LowerRoman => (1..4000).contains(&number).then(|| roman(number)),
            Self::UpperRoman => upper(Self::LowerRoman),
            Self::Ordinal => Some(format!("{number}{}", ordinal_ending(number))),
            Self::CardinalText => words(number).map(capitalised),
            Self::OrdinalText => words(number).map(ordinal_words).map(capitalised),
            Self::Chicago => repeated("*†‡§"),
            Self::LowerGreek => repeated("αβγδεζηθικλμνξοπρστυφχψω"),
            Self::UpperGreek => upper(Self::LowerGreek),
            Self::LowerRussian => repeated("абвгдежзиклмнопрстуфхцчшщыэюя"),
            Self::UpperRussian => upper(Self::LowerRussian),
            Self::ArabicAlphabet => repeated("أبتثجحخدذرزسشصضطظعغفقكلمنهوي"),
            Self::ArabicAbjad => repeated("أبجدهوزحطيكلمنسعفصقرشتثخذضظغ"),
            Self::HebrewAlphabet => once(HEBREW),
            Self::HebrewNumeral => (1..500).contains(&number).then(|| hebrew(number as usize)),
            Self::Katakana => cycled(KATAKANA),
            Self::Iroha => cycled(IROHA),
            Self::Ganada => cycled("가나다라마바사아자차카타파하"),
            Self::Chosung => cycled("ㄱㄴㄷㄹㅁㅂㅅㅇㅈㅊㅋㅌㅍㅎ"),
            Self::HeavenlyStem => once("甲乙丙丁戊己庚辛壬癸"),
            Self::EarthlyBranch => once("子丑寅卯辰巳午未申酉戌亥"),
            Self::IdeographDigits => Some(digits(number).map(|digit| IDEOGRAPHS[digit]).collect()),
            Self::Chinese | Self::Japanese => {
                (1..10_000).contains(&number).then(|| counted(number, self == Self::Chinese))
            }
        }
    }
}

const KATAKANA: &str =
    "アイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワヲン";
const IROHA: &str =
    "イロハニホヘトチリヌルヲワカヨタレソツネナラムウヰノオクヤマケフコエテアサキユメミシヱヒモセスン";
const HEBREW: &str = "אבגדהוזחטיכלמנסעפצקרשת";
const IDEOGRAPHS: [char; 10] = ['〇', '一', '二', '三', '四', '五', '六', '七', '八', '九'];

/// The highest first.
fn digits(number: u32) -> impl DoubleEndedIterator<Item = usize> + ExactSizeIterator {
    number.to_string().into_bytes().into_iter().map(|digit| usize::from(digit - b'0'))
}

/// Each digit with its power of ten, the highest first.
fn places(number: u32) -> impl Iterator<Item = (usize, usize)> {
    digits(number).rev().enumerate().rev()
}

fn repeated(alphabet: &str, number: u32) -> Option<String> {
    let (index, size) = (number.checked_sub(1)? as usize, alphabet.chars().count());
    let letter = alphabet.chars().nth(index % size)?;
    (index / size < MOST_REPEATS).then(|| letter.to_string().repeat(index / size + 1))
}

fn roman(number: u32) -> String {
    const STEPS: [&[usize]; 10] =
        [&[], &[0], &[0, 0], &[0, 0, 0], &[0, 1], &[1], &[1, 0], &[1, 0, 0], &[1, 0, 0, 0], &[0, 2]];
    let letters = ['i', 'v', 'x', 'l', 'c', 'd', 'm'];
    let place = |(power, digit): (usize, usize)| STEPS[digit].iter().map(move |it| letters[2 * power + it]);
    places(number).flat_map(place).collect()
}

fn hebrew(number: usize) -> String {
    let letter = |(power, digit): (usize, usize)| HEBREW.chars().nth(9 * power + digit.checked_sub(1)?);
    // By custom, fifteen and sixteen are nine and six, and nine and seven.
    places(number as u32).filter_map(letter).collect::<String>().replace("יה", "טו").replace("יו", "טז")
}

/// Chinese marks a gap with 零, and leaves out "one" only before a leading ten.
fn counted(number: u32, chinese: bool) -> String {
    let mut text = String::new();
    let mut gap = false;
    for (power, digit) in places(number) {
        if digit > 0 {
            let implied = digit == 1 && if chinese { power == 1 && text.is_empty() } else { power > 0 };
            text.extend((gap && chinese).then_some('零'));
            text.extend((!implied).then_some(IDEOGRAPHS[digit]));
            text.push_str(["", "十", "百", "千"][power]);
        }
        gap = digit == 0;
    }
    text
}

fn ordinal_ending(number: u32) -> &'static str {
    match (number % 100, number % 10) {
        (11..=13, _) | (_, 0 | 4..) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
    }
}

/// In English.
fn words(number: u32) -> Option<String> {
    const SMALL: &str = "zero one two three four five six seven eight nine ten eleven twelve thirteen \
                         fourteen fifteen sixteen seventeen eighteen nineteen";
    const TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";
    let nth = |list: &str, index: u32| list.split(' ').nth(index as usize).map(String::from);
    let (head, joint, rest) = match number {
        0..20 => return nth(SMALL, number),
        20..100 => (nth(TENS, number / 10 - 2)?, '-', number % 10),
        100..1000 => (words(number / 100)? + " hundred", ' ', number % 100),
        1000..1_000_000 => (words(number / 1000)? + " thousand", ' ', number % 1000),
        _ => return None,
    };
    Some(if rest == 0 { head } else { format!("{head}{joint}{}", words(rest)?) })
}

fn ordinal_words(cardinal: String) -> String {
    const ENDINGS: [(&str, &str); 7] = [
        ("one", "first"),
        ("two", "second"),
        ("three", "third"),
        ("ve", "fth"),
        ("eight", "eighth"),
        ("nine", "ninth"),
        ("ty", "tieth"),
    ];
    let irregular = ENDINGS.iter().find_map(|(old, new)| Some(cardinal.strip_suffix(old)?.to_owned() + new));
    irregular.unwrap_or(cardinal + "th")
}

fn capitalised(mut text: String) -> String {
    text[..1].make_ascii_uppercase();
    text
}
