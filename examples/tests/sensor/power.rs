//! No power cut, and no damage to the flash, makes the sensor use a nonce twice.

use super::chip::{PAGE, STEPS};
use super::sender::BLOCK;
use super::*;

const IDENTITY: Identity = ([7, 0, 0, 0], [9; 32]);
const TEARS: [Tear; 6] = [
    Tear::NotBegun,
    Tear::OneBit,
    Tear::SomeBits,
    Tear::AllButOneBit,
    Tear::Finished,
    Tear::Unreadable,
];

fn every_cut() -> impl Iterator<Item = Option<(usize, Tear)>> {
    (0..STEPS).flat_map(|step| TEARS.map(|tear| Some((step, tear))))
}

/// Rising counters are distinct nonces.
fn assert_rising(frames: &[Vec<u8>]) {
    assert!(frames.is_sorted_by(|a, b| header(a).counter < header(b).counter));
}

#[test]
fn after_any_two_cuts_no_nonce_repeats_and_every_frame_is_accepted() {
    let folder = new_fleet();
    let mut chip = provisioned(&issue(&folder, 7));
    let (mut frames, error) = boot(&mut chip, Some((STEPS, Tear::NotBegun)), 1);
    assert_eq!(error, None, "a reservation has more steps than the test cuts");
    for first in every_cut() {
        for second in every_cut() {
            for cut in [first, second] {
                assert_eq!(boot(&mut chip, cut, 1), (vec![], Some(Error::NotStored)), "{cut:?}");
            }
            frames.extend(send(&mut chip, 1));
        }
    }
    assert_rising(&frames);
    assert!(collect(&folder, &lines(&frames)).unwrap() == readings(&frames));
    assert_eq!(collect(&folder, &lines(&frames)).unwrap(), "");
}

/// Marginal bits can cost both copies, and so stop the device. Nothing else may.
#[test]
fn long_runs_of_cuts_repeat_no_nonce() {
    let mut rng = fastrand::Rng::with_seed(1);
    for marginal in [false, true].repeat(100) {
        let (mut chip, mut frames) = (provisioned(&IDENTITY), Vec::new());
        for _ in 0..100 {
            let tear = if marginal { Tear::Marginal } else { rng.choice(TEARS).unwrap() };
            let (sent, error) = boot(&mut chip, Some((rng.usize(..STEPS + 5), tear)), 2);
            assert!(marginal || error != Some(Error::NoRecord));
            frames.extend(sent);
        }
        assert!(marginal || !frames.is_empty());
        assert_rising(&frames);
    }
}

#[test]
fn a_running_sensor_stops_at_the_end_of_its_block_unless_it_can_store_the_next() {
    let mut chip = provisioned(&IDENTITY);
    let (mut frames, error) = boot(&mut chip, Some((2 * STEPS - 1, Tear::OneBit)), BLOCK + 1);
    assert_eq!((frames.len(), error), (BLOCK as usize, Some(Error::NotStored)));
    frames.extend(send(&mut chip, BLOCK + 1));
    assert_rising(&frames);
}

#[test]
fn damage_to_either_copy_never_brings_back_a_used_counter() {
    let mut used = provisioned(&IDENTITY);
    let frames = [send(&mut used, 1), send(&mut used, 1)].concat();
    for bit in 0..2 * PAGE * 8 {
        let mut chip = used.clone();
        chip.flip(bit);
        assert_rising(&[frames.clone(), send(&mut chip, 1)].concat());
    }
    // The copy that a cut has spared may be the one that is damaged.
    for (cut, page) in every_cut().flat_map(|cut| [(cut, 0), (cut, 1)]) {
        let mut chip = used.clone();
        boot(&mut chip, cut, 1);
        chip.cells[page * PAGE..][..PAGE].fill(0xff);
        assert_rising(&[frames.clone(), boot(&mut chip, None, 1).0].concat());
    }
}

#[test]
fn storage_without_a_record_sends_nothing_and_is_left_alone() {
    let faults: [fn(&mut Chip); 4] = [
        |chip| chip.cells.fill(0xff),
        |chip| chip.cells.fill(0),
        |chip| chip.unreadable = [true; 2],
        |chip| [36, PAGE + 36].into_iter().for_each(|limit| chip.flip(8 * limit)),
    ];
    for fault in faults {
        let mut chip = provisioned(&IDENTITY);
        fault(&mut chip);
        let cells = chip.cells;
        let (frames, error) = boot(&mut chip, None, 1);
        assert!(frames.is_empty() && chip.cells == cells);
        assert!(error.unwrap().message().contains("erased or unreadable"));
    }
}

#[test]
fn a_page_that_only_pretends_to_be_written_stops_the_sensor() {
    for worn in [[true, false], [false, true]] {
        let mut chip = provisioned(&IDENTITY);
        chip.worn = worn;
        assert_eq!(boot(&mut chip, None, 1), (vec![], Some(Error::NotStored)));
    }
}

#[test]
fn a_used_up_counter_stays_used_up() {
    let mut chip = provisioned(&IDENTITY);
    Store::new(&mut chip, 0).reserve(u32::MAX - 2).unwrap();
    let (frames, error) = boot(&mut chip, None, 3);
    let counters = Vec::from_iter(frames.iter().map(|frame| header(frame).counter));
    assert_eq!((counters, error), (vec![u32::MAX - 2, u32::MAX - 1], Some(Error::UsedUp)));
    assert_eq!(boot(&mut chip, None, 1), (vec![], Some(Error::UsedUp)));
}

#[test]
fn provisioning_again_never_restarts_the_counter() {
    for cut in every_cut() {
        // An interrupted provisioning leaves a device that works, or one that sends nothing.
        let mut chip = Chip::blank();
        assert!(Store::new(chip.power_on(cut), 0).provision(&IDENTITY).is_err());
        let (mut frames, error) = boot(&mut chip, None, 1);
        if error.is_none() {
            boot(&mut chip, cut, 1);
            let again = Store::new(chip.power_on(None), 0).provision(&IDENTITY);
            assert_eq!(again, Err(Error::NotBlank));
            frames.extend(send(&mut chip, 1));
            assert_rising(&frames);
        } else {
            assert_eq!(error, Some(Error::NoRecord));
        }
    }
}

#[test]
fn a_reading_that_does_not_fit_takes_no_counter() {
    let mut sender = Sender::new(Store::new(provisioned(&IDENTITY), 0));
    assert_eq!(sender.seal(READING, &mut [0; 21]), Err(Error::TooLong));
    assert_eq!(header(sender.seal(READING, &mut [0; 22]).unwrap()).counter, 0);
}
