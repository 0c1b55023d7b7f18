//! Animation. It compares each board with the one drawn before, so it needs to know no game.

use std::time::{Duration, Instant};

use crate::engine::Notify;
use crate::rules::{Figure, Scene, Shape, Spot};

const DURATION: Duration = Duration::from_millis(180);
const FRAMES: u32 = 11;
/// As in castling. More than that is another position, which is shown at once.
const MOST_ARRIVALS: usize = 2;
const MOST_DEPARTURES: usize = 3;

/// A figure at one moment of its move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub figure: Figure,
    pub from: Spot,
    pub to: Spot,
    pub progress: f32,
    /// As a share of its usual width.
    pub width: f32,
    pub is_turning: bool,
    /// What stays on the square until it arrives.
    pub prey: Option<Figure>,
}

pub struct Motion {
    notify: Notify,
    /// As last drawn.
    scene: Option<Scene>,
    /// Each as it ends.
    poses: Vec<Pose>,
    start: Instant,
    is_followed: bool,
}

impl Motion {
    pub fn new(notify: Notify) -> Motion {
        Motion { notify, scene: None, poses: Vec::new(), start: Instant::now(), is_followed: false }
    }

    /// After a frame with no board, the next board does not follow from the last.
    pub fn end_frame(&mut self) {
        if !std::mem::take(&mut self.is_followed) {
            self.scene = None;
        }
    }

    /// The figures that are on their way. One that the mouse carries is moved by that alone.
    pub fn follow(&mut self, scene: &Scene, is_carried: bool) -> Vec<Pose> {
        self.is_followed = true;
        let figures = |scene: &Scene| Vec::from_iter(scene.cells.iter().map(|it| it.figure));
        match self.scene.replace(scene.clone()).filter(|it| it.size == scene.size && !is_carried) {
            Some(before) if figures(&before) == figures(scene) => {}
            Some(before) => self.begin(changes(&before, scene)),
            None => self.poses.clear(),
        }
        let time = self.start.elapsed().div_duration_f32(DURATION);
        self.poses.iter().filter(|_| time < 1.0).map(|pose| pose.at(time)).collect()
    }

    fn begin(&mut self, poses: Vec<Pose>) {
        self.start = Instant::now();
        let (notify, end) = (self.notify.clone(), self.start + DURATION);
        let tick = move || {
            let mut is_over = false;
            while !is_over {
                std::thread::sleep(DURATION / FRAMES);
                is_over = Instant::now() > end;
                notify();
            }
        };
        // With nothing to wake the screen, a figure would hang in the air.
        let is_ticking = !poses.is_empty() && std::thread::Builder::new().spawn(tick).is_ok();
        self.poses = if is_ticking { poses } else { Vec::new() };
    }
}

impl Pose {
    fn at(self, time: f32) -> Pose {
        let progress = 1.0 - (1.0 - time).powi(2);
        if self.is_turning {
            let side = if time < 0.5 { !self.figure.side } else { self.figure.side };
            let width = (time * std::f32::consts::PI).cos().abs().max(0.1);
            return Pose { figure: Figure { side, ..self.figure }, width, ..self };
        }
        let width = if self.from == self.to { 0.5 + progress / 2.0 } else { 1.0 };
        Pose { progress, width, ..self }
    }
}

fn changes(before: &Scene, now: &Scene) -> Vec<Pose> {
    let (mut poses, mut departures) = (Vec::new(), Vec::new());
    for to in Scene::spots(now.size) {
        let (was, is) = (before.cell(to).figure, now.cell(to).figure);
        if was == is {
            continue;
        }
        let is_turning = was.and(is).is_some_and(|it| !Shape::CHESSMEN.contains(&it.shape));
        let prey = was.filter(|_| !is_turning);
        departures.extend(prey.map(|figure| (to, figure)));
        poses.extend(is.map(|figure| Pose {
            figure,
            from: to,
            to,
            progress: 1.0,
            width: 1.0,
            is_turning,
            prey,
        }));
    }
    let arrivals = poses.iter().filter(|it| !it.is_turning).count();
    if arrivals > MOST_ARRIVALS || departures.len() > MOST_DEPARTURES {
        return Vec::new();
    }
    for pose in poses.iter_mut().filter(|it| !it.is_turning) {
        let origin = |figure| departures.iter().find(|it| it.1 == figure).map(|it| it.0);
        let promoted = origin(Figure { shape: Shape::Pawn, ..pose.figure });
        pose.from = origin(pose.figure).or(promoted).unwrap_or(pose.to);
        // A move that is taken back uncovers what it took.
        pose.prey = pose.prey.filter(|_| pose.from != pose.to);
    }
    poses
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::by_name;
    use crate::rules::{Setup, Viewer};

    fn journeys(game: &str, before: &str, after: &str) -> String {
        let [before, after] = [before, after].map(|it| {
            let game = by_name(game).unwrap().rulebook.start(&Setup::at(it)).unwrap();
            game.view(Viewer::Omniscient).scene()
        });
        let journey = |it: &Pose| match it.is_turning {
            true => format!("~{}", after.name(it.to)),
            false => after.name(it.from) + &after.name(it.to),
        };
        Vec::from_iter(changes(&before, &after).iter().map(journey)).join(" ")
    }

    #[test]
    fn each_figure_comes_from_where_it_was() {
        let chess = |before, after| journeys("chess", before, after);
        assert_eq!(chess("4k3/8/8/8/8/8/8/4K2R w K", "4k3/8/8/8/8/8/8/5RK1 b"), "h1f1 e1g1");
        assert_eq!(chess("r6k/1P6/8/8/8/8/8/4K3 w", "Q6k/8/8/8/8/8/8/4K3 b"), "b7a8");
        assert_eq!(chess("7k/8/8/8/8/8/PP6/4K3 w", "k7/8/8/8/8/8/6PP/K7 w"), "");
        assert_eq!(journeys("ataxx", "x2o3/7/7/7/7/7/6o x", "2xx3/7/7/7/7/7/6o o"), "a7c7 ~d7");
    }
}
