//! Sums up what became of each piece of a work, and names the outcome. Every threshold is here.

use bstr::BString;

use super::Place;

/// With more than this share lost, a work is no longer what its commit made it.
const NEGLIGIBLE: f32 = 0.201;
const MORE_THAN_HALF: f32 = 0.501;
const TWO_THIRDS: f32 = 0.66;

/// What became of one piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum State {
    Held,
    Edited,
    /// It is not there, and what is there may or may not stem from it.
    Doubtful,
    Replaced,
    Undone,
    Unseen,
}

/// What became of a whole work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// All of it is there, in whatever layout and file.
    Held,
    /// Most of it is there or was edited, as after corrections from review.
    Edited,
    /// Too little of it can be recognised, though little is plainly lost.
    Doubtful,
    /// Unrelated lines have taken the place of most of it.
    Replaced,
    PartlyUndone,
    Undone,
    /// A partial clone lacks the objects, or a hook's budget is spent.
    Unseen,
}

/// Where something was lost, and the first version without it if that is known.
#[derive(Clone, Debug, Default)]
pub struct Loss {
    pub path: BString,
    pub by: Option<Place>,
}

#[derive(Clone, Debug, Default)]
pub struct Tally {
    /// By [`State`].
    weights: [f32; 6],
    lost_a_whole_hunk: bool,
    /// The first of the worst.
    loss: Option<(State, Loss)>,
}

impl Tally {
    pub(super) fn of(state: State, path: &BString, by: Option<Place>) -> Tally {
        let mut tally = Tally::default();
        tally.weights[state as usize] = 1.0;
        let is_loss = matches!(state, State::Doubtful | State::Replaced | State::Undone);
        Tally { loss: is_loss.then(|| (state, Loss { path: path.clone(), by })), ..tally }
    }

    /// For the pieces of one hunk, or a file that has no hunks.
    pub(super) fn into_hunk(self) -> Tally {
        Tally { lost_a_whole_hunk: self.share(State::Undone) == 1.0, ..self }
    }

    /// Each file of a work weighs the same.
    pub(super) fn into_file(self) -> Tally {
        let total: f32 = self.weights.iter().sum();
        Tally { weights: self.weights.map(|weight| weight / total.max(1.0)), ..self }
    }

    pub fn add(&mut self, other: Tally) {
        self.weights.iter_mut().zip(other.weights).for_each(|(sum, weight)| *sum += weight);
        self.lost_a_whole_hunk |= other.lost_a_whole_hunk;
        let gravity = |loss: &Option<(State, Loss)>| loss.as_ref().map(|(state, _)| *state as u8);
        if gravity(&other.loss) > gravity(&self.loss) {
            self.loss = other.loss;
        }
    }

    fn share(&self, state: State) -> f32 {
        self.weights[state as usize] / self.weights.iter().sum::<f32>().max(f32::MIN_POSITIVE)
    }

    pub fn outcome(&self) -> Outcome {
        let lost = self.share(State::Undone) + self.share(State::Replaced);
        let kept = self.share(State::Held) + self.share(State::Edited);
        if self.share(State::Undone) > MORE_THAN_HALF {
            Outcome::Undone
        } else if lost > MORE_THAN_HALF {
            Outcome::Replaced
        } else if lost > NEGLIGIBLE || self.lost_a_whole_hunk {
            Outcome::PartlyUndone
        } else if self.share(State::Unseen) > 0.0 {
            Outcome::Unseen
        } else if self.loss.is_none() && self.share(State::Edited) == 0.0 {
            Outcome::Held
        } else if kept > TWO_THIRDS {
            Outcome::Edited
        } else {
            Outcome::Doubtful
        }
    }

    pub fn loss(&self) -> Loss {
        self.loss.clone().map(|(_, loss)| loss).unwrap_or_default()
    }

    /// Whether something of the work is there, and no hunk of it is undone.
    pub fn is_recognisable(&self) -> bool {
        self.share(State::Held) > 0.0 && !self.outcome().is_loss()
    }

    pub fn holds_more_than(&self, other: &Tally) -> bool {
        self.share(State::Held) > other.share(State::Held)
    }

    pub fn holds_nothing(&self) -> bool {
        self.share(State::Held) == 0.0
    }
}

impl Outcome {
    pub fn survives(self) -> bool {
        matches!(self, Outcome::Held | Outcome::Edited)
    }

    pub fn is_loss(self) -> bool {
        matches!(self, Outcome::Replaced | Outcome::PartlyUndone | Outcome::Undone)
    }
}
