//! The vector parser: 32 bytes at a time, from a clean file straight to bitboards and 2-bit codes.
//!
//! It validates all that it reads, but explains nothing. On anything other than a narrow map, one
//! blank line and some moves, with LF or CRLF line ends, it gives up, and the plain parser has the
//! last word. The two therefore cannot disagree about an error.

use super::board::{Board, row_bytes};
use super::moves::{Moves, MovesWriter};
use super::{Scale, Warehouse};
use crate::limits;
use crate::simd::{Block, Isa, Kernel, Simd};

const BLOCK: usize = size_of::<Block>();

/// Reads a clean warehouse, or gives up.
#[inline(never)]
pub(crate) fn scan(bytes: &[u8], isa: Isa) -> Option<Warehouse> {
    let text = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes);
    // Burrows leave here, before anything is allocated.
    let robot = memchr::memchr(b'@', text).filter(|_| bytes.len() <= limits::INPUT_BYTES)?;
    isa.run(Scan { text, robot })
}

struct Scan<'a> {
    text: &'a [u8],
    /// The offset of the first `@`.
    robot: usize,
}

impl Kernel for Scan<'_> {
    type Output = Option<Warehouse>;

    fn run<S: Simd>(self, simd: S) -> Option<Warehouse> {
        simd.enter(
            #[inline(always)]
            || {
                let (board, rest) = scan_map(simd, self.text, self.robot)?;
                // Without moves the file may have been cut short, which is not for us to judge.
                let moves = scan_moves(simd, rest).filter(|moves| !moves.is_empty())?;
                Some(Warehouse::new(board, moves))
            },
        )
    }
}

/// The first bytes of a text, filled up with zeros.
#[inline(always)]
fn block_at(text: &[u8]) -> Block {
    text.first_chunk().copied().unwrap_or_else(|| {
        let mut block = [0; BLOCK];
        block[..text.len()].copy_from_slice(text);
        block
    })
}

/// Reads the map, and returns the text after it.
#[inline(always)]
fn scan_map<S: Simd>(simd: S, text: &[u8], robot: usize) -> Option<(Board, &[u8])> {
    let width = memchr::memchr2(b'\n', b'\r', text)
        .filter(|width| (1..=limits::MAP_SIDE).contains(width))?;
    let line_end: &[u8] = if text[width] == b'\r' { b"\r\n" } else { b"\n" };
    let line = width + line_end.len();
    let ends_row = |row: &[u8]| row[width] == line_end[0] && row[line - 1] == b'\n';
    let rows = text.chunks_exact(line).take(limits::MAP_SIDE);
    let height = rows.take_while(|row| row[0] != line_end[0] && ends_row(row)).count();

    let bytes = row_bytes(width);
    let (mut walls, mut boxes) = (vec![0; (height + 2) * bytes], vec![0; (height + 2) * bytes]);
    // The cells that are not wall, box or floor. Only the robot may be one.
    let mut others = 0;
    for row in 0..height {
        for column in (0..width).step_by(BLOCK) {
            let block = block_at(&text[row * line + column..]);
            let inside = !0u32 >> BLOCK.saturating_sub(width - column);
            let wall = simd.bytes_equal(&block, b'#') & inside;
            let boxed = simd.bytes_equal(&block, b'O') & inside;
            others += (inside & !(wall | boxed | simd.bytes_equal(&block, b'.'))).count_ones();
            let at = (row + 1) * bytes + column / 8;
            walls[at..at + 4].copy_from_slice(&wall.to_le_bytes());
            boxes[at..at + 4].copy_from_slice(&boxed.to_le_bytes());
        }
    }
    let rest = text[height * line..].strip_prefix(line_end)?;
    let robot = (robot / line, robot % line);
    (others == 1 && robot.0 < height)
        .then(|| (Board::from_rows(width, Scale::Narrow, walls, boxes, robot), rest))
}

#[inline(always)]
fn scan_moves<S: Simd>(simd: S, mut text: &[u8]) -> Option<Moves> {
    let mut moves = MovesWriter::new(text.len());
    while !text.is_empty() {
        let (codes, count) = simd.decode_moves(&block_at(text));
        // A branch, so that the next load need not wait for the count.
        if count == BLOCK {
            moves.push(codes, BLOCK);
            text = &text[BLOCK..];
            continue;
        }
        moves.push(codes, count);
        text = match &text[count..] {
            [b'\r', b'\n', rest @ ..] | [b'\n', rest @ ..] | rest @ [] => rest,
            _ => return None,
        };
    }
    Some(moves.finish())
}
