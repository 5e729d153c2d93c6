//! Who is in a room, with their order left open.

use std::sync::LazyLock;

use smallvec::SmallVec;

use crate::burrow::Kind;

/// The greatest depth whose families have tables of a reasonable size.
pub(crate) const MAX_DEPTH: usize = 5;

/// No crowd has more stacks: five amphipods of four kinds have 60.
pub(super) const MOST_STACKS: usize = 64;

/// No room has more crowds, which leaves the top bit of an id free.
const MOST_CROWDS: usize = 128;

/// Who has to leave one room, in no particular order, except that the last is a stranger.
pub(super) struct Crowd {
    /// Its index among the crowds of its room. The empty one is 0.
    pub id: u8,
    /// How many there are of each kind.
    pub counts: [usize; 4],
    /// The ways to stack them, each from the top down, in alphabetical order.
    pub stacks: Vec<SmallVec<[Kind; MAX_DEPTH]>>,
    outline: Outline,
}

/// What the search needs to know of a crowd, small enough for all to stay in the cache.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
pub(super) struct Outline {
    /// The number of its stacks.
    pub stacks: u8,
    /// Bit `home` is set if that kind can be on top.
    pub on_top: u8,
    /// For each kind on top, the first of the stacks that start so.
    pub first_stack: [u8; 4],
    /// For each kind on top, the id of the crowd under it.
    pub rest: [u8; 4],
}

impl Crowd {
    pub fn size(&self) -> usize {
        self.counts.iter().sum()
    }
}

/// The crowds of each room, the smallest first.
static CROWDS: LazyLock<[Vec<Crowd>; 4]> = LazyLock::new(|| [0, 1, 2, 3].map(crowds));

/// The crowds that fit in a room of some depth.
pub(super) fn up_to(depth: usize, room: usize) -> &'static [Crowd] {
    &CROWDS[room][..CROWDS[room].partition_point(|crowd| crowd.size() <= depth)]
}

/// The outline of every crowd.
pub(super) struct Outlines([[Outline; MOST_CROWDS]; 4]);

impl Outlines {
    pub fn all() -> &'static Self {
        static ALL: LazyLock<Outlines> = LazyLock::new(|| {
            let mut all = [[Outline::default(); MOST_CROWDS]; 4];
            for (outlines, crowds) in all.iter_mut().zip(&*CROWDS) {
                crowds.iter().for_each(|crowd| outlines[usize::from(crowd.id)] = crowd.outline);
            }
            Outlines(all)
        });
        &ALL
    }

    #[inline(always)]
    pub fn get(&self, room: usize, id: u8) -> &Outline {
        &self.0[room % 4][usize::from(id) % MOST_CROWDS]
    }
}

fn crowds(room: usize) -> Vec<Crowd> {
    let outline = Outline { stacks: 1, ..Outline::default() };
    let mut crowds = vec![Crowd { id: 0, counts: [0; 4], stacks: vec![SmallVec::new()], outline }];
    let base = MAX_DEPTH + 1;
    let every =
        (0..base.pow(4)).map(|digits| [3, 2, 1, 0].map(|place| digits / base.pow(place) % base));
    let size = |counts: &[usize; 4]| counts.iter().sum::<usize>();
    let mut every: Vec<_> =
        every.filter(|counts| size(counts) <= MAX_DEPTH && size(counts) > counts[room]).collect();
    every.sort_by_key(size);

    for counts in every {
        let (mut stacks, mut outline) = (Vec::new(), Outline::default());
        for kind in Kind::STANDARD.into_iter().filter(|kind| counts[kind.home()] > 0) {
            let mut left = counts;
            left[kind.home()] -= 1;
            // There is no such crowd if this would leave only the room's own kind.
            let Some(rest) = crowds.iter().find(|rest| rest.counts == left) else { continue };
            outline.on_top |= 1 << kind.home();
            outline.first_stack[kind.home()] = stacks.len() as u8;
            outline.rest[kind.home()] = rest.id;
            stacks.extend(
                rest.stacks.iter().map(|below| [kind].iter().chain(below).copied().collect()),
            );
        }
        outline.stacks = stacks.len() as u8;
        crowds.push(Crowd { id: crowds.len() as u8, counts, stacks, outline });
    }
    crowds
}
