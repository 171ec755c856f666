//! Where new candidates come from.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use tpe::TpeOptimizerBuilder;

use super::space::{Point, Space};
use crate::error::Error;

/// The share of the candidates that the optimizer takes for good ones.
const GOOD_SHARE: f64 = 0.2;
/// How many random points are drawn, to find one far from all others.
const DRAWS: usize = 32;

pub(super) struct Proposer<'a> {
    space: &'a Space,
    dice: ChaCha8Rng,
}

impl<'a> Proposer<'a> {
    pub(super) fn new(space: &'a Space, seed: u64) -> Self {
        Self { space, dice: ChaCha8Rng::seed_from_u64(seed) }
    }

    /// Every point, if there are no more than `count`. Otherwise a Latin hypercube, in which each
    /// parameter takes values that are evenly spread, in an order of its own.
    pub(super) fn first(&mut self, count: u64) -> Vec<Point> {
        let parameters = &self.space.parameters;
        if self.space.size() <= count {
            return parameters.iter().fold(vec![Point::new()], |points, parameter| {
                let longer = |point: Point| {
                    (0..parameter.count()).map(move |place| [&point[..], &[place]].concat())
                };
                points.into_iter().flat_map(longer).collect()
            });
        }
        let mut points = vec![Point::new(); count as usize];
        for parameter in parameters {
            let places = Vec::from_iter(parameter.spread(count));
            let mut column = Vec::from_iter(places.into_iter().cycle().take(points.len()));
            column.sort_by_cached_key(|_| self.dice.next_u64());
            points.iter_mut().zip(column).for_each(|(point, place)| point.push(place));
        }
        points.sort();
        points.dedup();
        points
    }

    /// Up to `count` points that have not been tried, where the good ones lie thickest. `tried`
    /// has each candidate with its estimated merit.
    pub(super) fn promising(
        &mut self,
        tried: &[(&Point, f64)],
        count: usize,
    ) -> Result<Vec<Point>, Error> {
        let mut optimizers = Vec::new();
        for (at, parameter) in self.space.parameters.iter().enumerate() {
            let estimator = match parameter.is_choice() {
                true => tpe::histogram_estimator(),
                false => tpe::parzen_estimator(),
            };
            let range = tpe::range(0.0, parameter.count() as f64).map_err(Error::input)?;
            let optimizer = TpeOptimizerBuilder::new().gamma(GOOD_SHARE).build(estimator, range);
            let mut optimizer = optimizer.map_err(Error::input)?;
            for (point, merit) in tried {
                // It minimizes, and each value has a stretch of length 1.
                optimizer.tell(point[at] as f64 + 0.5, -merit).map_err(Error::input)?;
            }
            optimizers.push(optimizer);
        }
        let mut points = Vec::new();
        for _ in 0..3 * count {
            if points.len() == count {
                break;
            }
            let mut point = Point::new();
            for optimizer in &mut optimizers {
                let place = optimizer.ask(&mut self.dice).map_err(Error::input)?;
                // A result is not known yet. A bad one keeps the next proposal from being the same.
                optimizer.tell(place, f64::INFINITY).map_err(Error::input)?;
                point.push(place as u64);
            }
            if !points.contains(&point) && tried.iter().all(|(own, _)| **own != point) {
                points.push(point);
            }
        }
        Ok(points)
    }

    /// A point that is far from all of `others`, or `None` if it finds no new one.
    pub(super) fn remote(&mut self, others: &[&Point]) -> Option<Point> {
        let parameters = &self.space.parameters;
        let squared_distance = |a: &Point, b: &Point| -> f64 {
            parameters.iter().enumerate().map(|(at, it)| it.distance(a[at], b[at]).powi(2)).sum()
        };
        let draw = |_| {
            let point = parameters.iter().map(|it| self.dice.next_u64() % it.count()).collect();
            let distances = others.iter().map(|other| squared_distance(&point, other));
            (distances.fold(f64::INFINITY, f64::min), point)
        };
        let (room, point) = (0..DRAWS).map(draw).max_by(|a, b| a.0.total_cmp(&b.0))?;
        (room > 0.0).then_some(point)
    }
}
