//! Draws part by part: first how many rooks each part gets, then each part alone.

use super::product_tree::{self, Shares};
use super::random::Random;
use super::samplers::{CHEAP, Prepared, Proposal, Sampler};
use crate::cost::Cost;
use crate::matrix::Grid;
use crate::meter::Meter;
use crate::methods::Window;
use crate::plan::{Piece, Planner, split};
use crate::settings::Settings;
use crate::stop::Stop;

pub struct Drawer<'a> {
    rows: usize,
    k: usize,
    settings: Settings<'a>,
    random: Random,
    parts: Vec<(Piece, Prepared)>,
    /// `None` if there is no placement.
    shares: Option<Shares>,
    /// The estimates: for the work done once, and for each draw.
    pub steps: [f64; 2],
}

impl<'a> Drawer<'a> {
    /// Takes the `forced` sampler for every part, or else the cheapest for each.
    pub fn new(
        grid: &Grid,
        k: usize,
        seed: u64,
        settings: &Settings<'a>,
        forced: Option<Sampler>,
    ) -> Result<Self, Stop> {
        let (meter, random) = (Meter::new(settings), Random::new(seed));
        let mut drawer = Self {
            rows: grid.rows(),
            k,
            settings: *settings,
            random,
            parts: Vec::new(),
            shares: None,
            steps: [0.0; 2],
        };
        let Some(pieces) = split(grid, Window::only(k), &|steps| meter.spend(steps))? else {
            return Ok(drawer);
        };
        let parts = choose(grid, k, pieces, forced, &meter)?;

        let (mut setup, mut each) = (joining(parts.iter().map(|part| &part.0), k), Cost::default());
        for (piece, proposal) in &parts {
            meter.explain(|| {
                format!(
                    "{}: {:?}, about {:.0e} steps, and {:.0e} a draw",
                    piece.grid, proposal.sampler, proposal.setup.steps, proposal.each.steps
                )
            });
            (setup, each) = (setup.and(proposal.setup), each.then(proposal.each));
        }
        setup.and(each).admit(settings)?;

        meter.expect(setup.steps);
        let mut numbers = Vec::new();
        for (piece, proposal) in parts {
            let (prepared, of_part) = proposal.prepare(&piece.grid, piece.window, &meter)?;
            numbers.push((piece.window, of_part));
            drawer.parts.push((piece, prepared));
        }
        (drawer.shares, drawer.steps) =
            (Some(Shares::new(numbers, k, &meter)?), [setup.steps, each.steps]);
        Ok(drawer)
    }
}

fn joining<'a>(pieces: impl Iterator<Item = &'a Piece>, k: usize) -> Cost {
    product_tree::cost(&pieces.map(|piece| piece.window).collect::<Vec<Window>>(), k).0
}

/// A way for each part, or one plain rejection for the whole board.
fn choose(
    grid: &Grid,
    k: usize,
    pieces: Vec<Piece>,
    forced: Option<Sampler>,
    meter: &Meter<'_>,
) -> Result<Vec<(Piece, Proposal)>, Stop> {
    let whole = || {
        let (rows, columns) = ((0..grid.rows()).collect(), (0..grid.columns()).collect());
        (
            Piece { rows, columns, grid: grid.clone(), window: Window::only(k) },
            Proposal::plain(grid, k, None),
        )
    };
    // With the most rooks that fit, the parts are independent, and never worse than the whole.
    let has_choice = pieces.iter().any(|piece| piece.window.width() > 1) && forced.is_none();
    let mut whole = (has_choice || k == 0).then(whole);
    if let Some(whole) = whole.take_if(|whole| whole.1.price() <= CHEAP) {
        return Ok(vec![whole]);
    }
    let (planner, joining) = (Planner::new(meter), joining(pieces.iter(), k));
    let propose = |piece: Piece| {
        let proposal = Proposal::best(&piece.grid, piece.window, forced, &planner)?;
        Ok((piece, proposal))
    };
    let parts =
        pieces.into_iter().map(propose).collect::<Result<Vec<(Piece, Proposal)>, Stop>>()?;
    let price = joining.steps + parts.iter().map(|part| part.1.price()).sum::<f64>();
    Ok(whole.filter(|whole| whole.1.price() < price).map_or(parts, |whole| vec![whole]))
}

impl Iterator for Drawer<'_> {
    type Item = Result<Vec<Option<usize>>, Stop>;

    fn next(&mut self) -> Option<Self::Item> {
        let (meter, mut shares) = (Meter::new(&self.settings), Vec::new());
        meter.expect(self.steps[1]);
        self.shares.as_ref()?.draw(self.k, &mut self.random, &mut shares);
        let mut placement = vec![None; self.rows];
        for ((piece, prepared), k) in self.parts.iter_mut().zip(shares).filter(|(_, k)| *k > 0) {
            match prepared.draw(&piece.grid, k, &mut self.random, &meter) {
                Ok(rooks) => rooks.iter().for_each(|&(row, column)| {
                    placement[piece.rows[row]] = Some(piece.columns[column])
                }),
                Err(stop) => return Some(Err(stop)),
            }
        }
        Some(Ok(placement))
    }
}
