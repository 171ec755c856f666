//! Line of sight.
//!
//! A square is in line of sight if a ray from the middle of the viewer's square touches it without
//! passing through an opaque one. Rays are followed a row at a time, as ranges of slopes, and the
//! transparent stretches of a row are found by bit operations. So the cost grows with the number
//! of rows in view, not of squares. Coordinates are doubled, to put the edges on whole numbers.

use quaff_protocol::{HEIGHT, Pos, Squares, WIDTH};

/// Sideways distance over distance along the rows, which is positive.
#[derive(Clone, Copy)]
struct Slope(i32, i32);

impl Slope {
    fn at_most(self, other: Self) -> bool {
        self.0 * other.1 <= other.0 * self.1
    }

    fn max(self, other: Self) -> Self {
        if self.at_most(other) { other } else { self }
    }

    fn min(self, other: Self) -> Self {
        if self.at_most(other) { self } else { other }
    }

    /// The leftmost column that the ray touches at this distance.
    fn first_column(self, distance: i32) -> i32 {
        -Self(-self.0, self.1).last_column(distance)
    }

    /// The rightmost column that the ray touches at this distance.
    fn last_column(self, distance: i32) -> i32 {
        // Shifted to be positive, since an unsigned division rounds down without a branch.
        const SHIFT: i32 = 1 << 13;
        let width = 2 * self.1;
        ((self.0 * distance + self.1 + SHIFT * width) as u32 / width as u32) as i32 - SHIFT
    }
}

struct Scan<'a> {
    eye: Pos,
    transparent: &'a Squares,
    reached: &'a mut Squares,
}

/// Adds the squares in line of sight from `eye` to `reached`.
pub(crate) fn line_of_sight(eye: Pos, transparent: &Squares, reached: &mut Squares) {
    let (left, right) = stretch_around(transparent.row(eye.y) | 1 << eye.x, eye.x);
    reached.insert_run(eye.y, left - 1, right + 1);
    let mut scan = Scan { eye, transparent, reached };
    scan.between_walls(-1, left, right);
    scan.between_walls(1, left, right);
}

/// The ends of the unbroken run of set bits that holds bit `x`.
fn stretch_around(row: u128, x: i32) -> (i32, i32) {
    let before = (row << (127 - x)).leading_ones() as i32;
    (x + 1 - before, x - 1 + (row >> x).trailing_ones() as i32)
}

impl Scan<'_> {
    /// Follows rays that fill the stretch from `start` to `end` of the row before `dy`, with the
    /// eye's column in it. While the walls run straight on, as in a room, no slope is needed.
    #[inline]
    fn between_walls(&mut self, mut dy: i32, start: i32, end: i32) {
        let (inside, with_walls) =
            (Squares::run_bits(start, end), Squares::run_bits(start - 1, end + 1));
        loop {
            let y = self.eye.y + dy;
            let clear = self.transparent.row(y) & with_walls;
            if clear != inside && clear != 0 {
                let (x0, near) = (self.eye.x, 2 * dy.abs() - 1);
                let (left, right) = (2 * (start - x0) - 1, 2 * (end - x0) + 1);
                return self.row(dy, Slope(left, near), Slope(right, near));
            }
            self.reached.set_row(y, self.reached.row(y) | with_walls);
            if clear == 0 {
                return;
            }
            dy += dy.signum();
        }
    }

    /// Follows the rays from `left` to `right` across the row `dy` away from the eye.
    fn row(&mut self, dy: i32, left: Slope, right: Slope) {
        let (x0, y) = (self.eye.x, self.eye.y + dy);
        if !(0..HEIGHT).contains(&y) {
            return;
        }
        let (near, far) = (2 * dy.abs() - 1, 2 * dy.abs() + 1);
        let first = (x0 + left.first_column(near)).max(0);
        let last = (x0 + right.last_column(near)).min(WIDTH - 1);
        self.reached.insert_run(y, first, last);
        let row = self.transparent.row(y);
        let mut x = first + (row >> first).trailing_zeros() as i32;
        while x <= last {
            let (start, end) = stretch_around(row, x);
            let (left_edge, right_edge) = (2 * (start - x0) - 1, 2 * (end - x0) + 1);
            let (left, right) =
                (left.max(Slope(left_edge, near)), right.min(Slope(right_edge, near)));
            let from = (x0 + left.first_column(far)).clamp(start - 1, x);
            let to = (x0 + right.last_column(far)).clamp(end.min(last), end + 1);
            self.reached.insert_run(y, from, to);
            let (left_wall, right_wall) = (Slope(left_edge, far), Slope(right_edge, far));
            if (start..=end).contains(&x0) && left.at_most(left_wall) && right_wall.at_most(right) {
                self.between_walls(dy + dy.signum(), start, end);
            } else if left.max(left_wall).at_most(right.min(right_wall)) {
                self.row(dy + dy.signum(), left.max(left_wall), right.min(right_wall));
            }
            x = end + 1 + (row >> (end + 1)).trailing_zeros() as i32;
        }
    }
}
