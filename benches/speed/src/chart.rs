//! Speed against packet size, as SVG.

use crate::table::size;

const COLOURS: [&str; 4] = ["#0072b2", "#009e73", "#d55e00", "#777777"];
const LEFT: f64 = 50.0;
const RIGHT: f64 = 570.0;
const TOP: f64 = 40.0;
const BOTTOM: f64 = 320.0;

/// Each curve has a name and the GB/s at each of `lengths`. Both axes are logarithmic, so equal
/// ratios are equal distances.
pub fn svg(lengths: &[usize], curves: &[(&str, Vec<f64>); 4], backend: &str) -> String {
    let octaves = || curves.iter().flat_map(|(_, speeds)| speeds).map(|speed| speed.log2());
    let (low, high) =
        (octaves().fold(f64::MAX, f64::min).floor(), octaves().fold(f64::MIN, f64::max).ceil());
    let span = |length: usize| (length as f64 / lengths[0] as f64).log2();
    let x = |length| LEFT + (RIGHT - LEFT) * span(length) / span(lengths[lengths.len() - 1]);
    let y = |speed: f64| BOTTOM - (BOTTOM - TOP) * (speed.log2() - low) / (high - low);
    let text = |x: f64, y: f64, anchor: &str, words: &str| {
        format!(r#"<text x="{x:.0}" y="{y:.0}" text-anchor="{anchor}">{words}</text>"#)
    };
    let line = |points: &str, colour: &str, style: &str| {
        format!(r#"<polyline points="{points}" fill="none" stroke="{colour}" {style}/>"#)
    };

    let mut parts = vec![
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 800 350" font-family="sans-serif" font-size="13">"#.into(),
        r#"<rect width="800" height="350" fill="white"/>"#.into(),
        text(LEFT, 22.0, "start", &format!("Encryption in GB/s on one core ({backend}), by packet size. Higher is faster.")),
    ];
    for speed in (low as i32..=high as i32).map(|octave| 2f64.powi(octave)) {
        parts.push(line(&format!("{LEFT},{0:.1} {RIGHT},{0:.1}", y(speed)), "#dddddd", ""));
        parts.push(text(LEFT - 8.0, y(speed) + 4.0, "end", &speed.to_string()));
    }
    for &length in lengths {
        parts.push(text(x(length), BOTTOM + 20.0, "middle", &size(length)));
    }
    for (i, ((name, speeds), colour)) in curves.iter().zip(COLOURS).enumerate() {
        let dashes = if name.starts_with("Lol") { "" } else { r#" stroke-dasharray="5 3""# };
        let (style, legend) = (format!(r#"stroke-width="2"{dashes}"#), TOP + 24.0 * i as f64);
        let points =
            lengths.iter().zip(speeds).map(|(&n, &speed)| format!("{:.0},{:.1}", x(n), y(speed)));
        parts.push(line(&Vec::from_iter(points).join(" "), colour, &style));
        parts.push(line(
            &format!("{},{legend} {},{legend}", RIGHT + 14.0, RIGHT + 38.0),
            colour,
            &style,
        ));
        parts.push(text(RIGHT + 44.0, legend + 4.0, "start", name));
    }
    parts.push("</svg>".into());
    parts.join("\n")
}
