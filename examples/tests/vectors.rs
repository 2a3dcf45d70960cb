//! The `vectors` example, and the files in `vectors/files` that it wrote.

use crate::folder::Folder;
use quintet_registry::{Algorithm, Answer, for_all};
use quintet_vectors::file::{self, File};
use quintet_vectors::known::{NIST_FILES, Source};
use sha2::{Digest, Sha256};
use std::fs;
use std::path::Path;

fn vectors(arguments: &str) -> String {
    Folder::new(0).run(&format!("vectors {arguments}")).unwrap()
}

/// Each algorithm's name, file and known answers.
#[allow(clippy::vec_init_then_push, reason = "the registry gives one statement at a time")]
fn registry() -> Vec<(&'static str, &'static str, &'static [Answer<'static>])> {
    let mut all = Vec::new();
    macro_rules! add {
        ($kind:ident, $name:expr, $T:ty) => {
            all.push(($name, <$T>::FILE, <$T>::KNOWN))
        };
    }
    for_all!(kinds, add);
    all
}

#[test]
fn it_writes_the_four_nist_files_byte_for_byte() {
    for (name, sha256) in NIST_FILES {
        assert_eq!(Sha256::digest(vectors(&format!("file {name}"))), sha256, "{name}");
    }
}

#[test]
fn the_committed_files_are_current_and_cover_all_that_nobody_has_published() {
    let directory = Path::new("../vectors/files");
    for path in file::find(directory).unwrap().0 {
        let name = File::read(&path).unwrap().algorithm();
        let committed = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
        assert!(vectors(&format!("sample {name}")) == committed, "{name}.txt is out of date");
    }
    for (_, name, known) in registry() {
        assert!(
            known.iter().any(|answer| matches!(answer.source, Source::Published(_)))
                || directory.join(name).with_extension("txt").exists(),
            "run: cargo run --example vectors sample {name} > vectors/files/{name}.txt"
        );
    }
}

#[test]
fn each_algorithm_gives_its_known_answer_with_and_without_a_trace() {
    let names = vectors("names");
    assert_eq!(names.lines().count(), registry().len());
    for ((name, _, known), line) in registry().into_iter().zip(names.lines()) {
        let answer = known.last().unwrap();
        let arguments: String = (line.split_whitespace().skip(1))
            .map(|input| {
                let value = match input {
                    "Key" => hex::encode(answer.key),
                    "Nonce" | "IV" => hex::encode(answer.nonce),
                    "AD" | "Id" | "Context" => hex::encode(answer.context),
                    "PT" | "Msg" => hex::encode(answer.input),
                    _ => format!("{:x}", answer.number),
                };
                format!(" {input}={value}")
            })
            .collect();
        let sized = format!("{name}{arguments} Length={}", answer.output.len());
        let has_length = Folder::new(0).run(&format!("vectors run {sized}")).is_ok();
        let line = if has_length { sized } else { format!("{name}{arguments}") };

        let result = vectors(&format!("run {line}"));
        let output = hex::decode(result.trim_end().rsplit(' ').next().unwrap()).unwrap();
        // Either may have the shorter tag.
        let agree = output.iter().zip(answer.output).all(|(ours, known)| ours == known);
        assert!(agree && output.len() >= answer.output.len().min(4), "{line}");
        let trace = vectors(&format!("trace {line}"));
        assert!(trace.ends_with(&result) && trace.lines().count() > 8, "{line}");
    }
}

/// The words of each line of a trace, with its label.
fn states(arguments: &str) -> Vec<(String, Vec<u128>)> {
    let parse = |(label, words): (&str, &str)| {
        (
            label.into(),
            words.split(' ').map(|word| u128::from_str_radix(word, 16).unwrap()).collect(),
        )
    };
    let trace = vectors(&format!("trace {arguments}"));
    trace.lines().filter_map(|line| line.split_once(": ")).map(parse).collect()
}

/// Each numbered line of a trace is the crate's round of the line before.
fn follows<W: TryFrom<u128>, const N: usize>(arguments: &str, round: fn(&mut [W; N], usize))
where
    [W; N]: PartialEq,
{
    let narrow = |words: &[u128]| core::array::from_fn(|i| W::try_from(words[i]).ok().unwrap());
    let mut rounds = 0;
    for pair in states(arguments).windows(2) {
        if let Ok(index) = pair[1].0.rsplit(' ').next().unwrap().parse() {
            let mut state = narrow(&pair[0].1);
            round(&mut state, index);
            assert!(state == narrow(&pair[1].1), "{}", pair[1].0);
            rounds += 1;
        }
    }
    assert!(rounds >= 12, "{arguments}");
}

#[test]
fn the_traces_are_those_of_the_hazmat_rounds() {
    let key = "07".repeat(16);
    follows("GimliHash Msg=0102", |s, r| gimli_lwc::hazmat::round(s, r).unwrap());
    follows("AceHash256", |s, i| ace_lwc::hazmat::step(s, i).unwrap());
    follows(&format!("Chaskey12 Key={key}"), |s, _| chaskey_mac::hazmat::round(s));
    follows(&format!("Koala128Mac Key={key}"), |s, j| koala_prf::hazmat::round(s, j).unwrap());

    use lol_cipher::hazmat::{Instance, Parameters};
    for (name, parameters) in [("LolMini", Parameters::MINI), ("LolDouble", Parameters::DOUBLE)] {
        let (mut instance, lanes) = (Instance::new(&parameters).unwrap(), parameters.lanes);
        instance.initialize(&[7; 32], &vec![9; 16 * lanes], 12).unwrap();
        let state = instance.state();
        let trace = states(&format!("{name} Key={key}{key} IV={}", "09".repeat(16 * lanes)));
        assert!(trace[12].0.contains("t = 0"), "{}", trace[12].0);
        assert_eq!(trace[12].1, [&*state.h, state.l, state.n, state.s].concat());
    }
}

#[test]
fn the_spelling_of_names_and_hex_makes_no_difference() {
    let clean = vectors("run GimliHash Msg=0A1B");
    assert_eq!(vectors("run gimli-hash msg=0x0a\t1b"), clean);
}

#[test]
fn each_mistake_is_named() {
    let (folder, key) = (Folder::new(0), format!("Key={}", "00".repeat(16)));
    let iv = format!("IV={}", "00".repeat(16));
    for (line, words) in [
        ("run Aes".into(), "LolDoubleGcm\n"),
        ("Aes".into(), "LolDoubleGcm\n"),
        ("file".into(), "usage"),
        ("run GimliHash 00".into(), "`00` does not have the form"),
        ("run GimliHash Key=00".into(), "takes Msg, but not `Key`"),
        ("run GimliHash Msg=0g".into(), "Msg is not whole bytes of hex"),
        ("run GimliHash Msg=012".into(), "Msg is not whole bytes of hex"),
        ("run GimliHash Msg= Msg=00".into(), "Msg is given twice"),
        ("run GimliXof Length=0".into(), "Length must be"),
        ("run AceAe128".into(), "Key must have 16 bytes, but has 0"),
        (format!("trace AceAe128 {key} Nonce=00"), "Nonce must have 16 bytes, but has 1"),
        (format!("run Koala128 {key}"), "Msg must have one or more blocks"),
        (format!("run Koala257 Key={}", "02".repeat(33)), "Key must end in 00 or 01"),
        (format!("run Koala128Stream {key} {iv} Offset=1{}", "f".repeat(17)), "keystream's end"),
        (format!("run Koala128Stream {key} {iv} Offset=-1"), "Offset must be"),
    ] {
        folder.refuses(&format!("vectors {line}"), words);
    }
}

#[test]
fn each_name_is_a_type_or_a_call_that_users_can_look_up() {
    let folder = Folder::new(0);
    let names = folder.run("vectors names").unwrap();
    let designs = ["Ace", "Chaskey", "Gimli", "hydrogen::", "Koala", "Lol", "Stream", "Truncated"];
    for line in names.lines() {
        assert!(designs.iter().any(|start| line.starts_with(start)), "{line}");
    }
    for (short, full) in [("DeriveKey", "derive_key"), ("InPlace", "SecretBox::seal_in_place")] {
        let sample = |name: &str| folder.run(&format!("vectors sample {name}")).unwrap();
        assert_eq!(sample(short), sample(&format!("hydrogen::{full}")));
    }
}
