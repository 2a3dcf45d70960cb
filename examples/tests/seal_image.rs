//! The messages of `seal_image`. `cargo xtask recipes` checks its images, with the bootloader.

use crate::folder::Folder;

#[test]
fn mistakes_are_explained_and_leave_no_image() {
    let folder = Folder::sealed(10);
    folder.write("empty", b"");
    for (line, words) in [
        ("key v2 plain sealed", "it exists already"),
        ("key v2 empty image", "empty is empty"),
        ("key v2 missing image", "cannot read missing"),
        ("plain v2 plain image", "64 hexadecimal digits"),
        ("key plain image", "usage"),
    ] {
        folder.refuses(&format!("seal_image {line}"), words);
    }
    assert_eq!(folder.count(), 4);
}

#[test]
fn each_image_has_its_own_prefix() {
    let folder = Folder::sealed(10);
    let [one, other] = ["one", "other"].map(|name| {
        folder.run(&format!("seal_image key v2 plain {name}")).unwrap();
        folder.read(name)
    });
    assert_ne!(one[..11], other[..11]);
}
