//! Answers the game's prompts from what an action says.

use quaff_catalog::{MonsterKind, Peculiarity};
use quaff_protocol::{Action, Decline, Hero, Inscription, Letter, Pos, Vessel};

use super::orders::{Order, aim_key};
use super::sight::Sight;
use super::telling::species_in;
use crate::nle::prompt::{Entry, Menu, Prompt};
use crate::nle::windows::{ESCAPE, Shown};
use crate::nle::{hero, level};

const DEFAULT_WISH: &str = "2 blessed potions of full healing";

/// Answers for one order.
pub(super) struct Answers<'a> {
    order: &'a mut Order,
    sight: &'a Sight,
    /// The menus that have been answered, by their titles. The game shows some of them again.
    menus: Vec<String>,
    /// How many objects that have the name of the wanted one have been passed over.
    namesakes: usize,
}

fn yes_if(agrees: bool) -> Option<Vec<u8>> {
    Some(vec![if agrees { b'y' } else { b'n' }])
}

fn line(text: impl std::fmt::Display) -> Option<Vec<u8>> {
    Some(format!("{text}\n").into_bytes())
}

impl<'a> Answers<'a> {
    pub(super) fn new(order: &'a mut Order, sight: &'a Sight) -> Self {
        Self { order, sight, menus: Vec::new(), namesakes: 0 }
    }

    /// `None` for a prompt that the action does not foresee. `shown` is what led up to it.
    pub(super) fn to(&mut self, prompt: &Prompt, shown: &[Shown]) -> Option<Vec<u8>> {
        let was_said = |words: &str| shown.iter().any(|it| it.text.contains(words));
        let last = shown.last().map_or("", |shown| &shown.text);
        match prompt {
            _ if matches!(self.order.action, Action::Keys { .. }) => None,
            Prompt::Choice(question) => self.choice(question, last),
            Prompt::Key(question) if question.contains("direction") => {
                self.order.aim.take().map(|aim| vec![aim_key(aim)])
            }
            Prompt::Key(question) if question.starts_with("What do you want to charge") => {
                let Action::Read { identify, .. } = self.order.action else { return None };
                let mut carried = self.sight.view.inventory.iter().filter_map(|item| item.slot);
                let slot = carried.find(|&slot| identify.is_some_and(|it| it.contains(slot)));
                slot.map(|slot| slot.to_string().into_bytes())
            }
            Prompt::Key(question) if question.starts_with("What do you want to") => {
                self.order.letters.pop_front().map(String::into_bytes)
            }
            Prompt::Line(question) => self.text(question),
            Prompt::Menu(menu) => self.menu(menu),
            Prompt::Square if was_said("teleported?") => Some(pointing_at(self.destination())),
            Prompt::Square if was_said("want to jump?") || was_said("want to hit?") => {
                self.along_aim(2)
            }
            Prompt::Square if was_said("want to cast the spell?") => self.along_aim(10),
            Prompt::Square
                if matches!(self.order.action, Action::Read { to: Some(_), .. })
                    && was_said("cloud") =>
            {
                Some(pointing_at(self.destination()))
            }
            // A detection lets the player browse the map, which the observation has whole.
            Prompt::Square if was_said("detect") || was_said("sense") => Some(vec![ESCAPE]),
            _ => None,
        }
    }

    fn choice(&mut self, question: &str, last: &str) -> Option<Vec<u8>> {
        use Action::*;
        let has = |words: &str| question.contains(words);
        match self.order.action {
            _ if has("Which ring-finger") || has("Which ") && has("Right or Left") => {
                Some(vec![b'l'])
            }
            _ if has("Stop eating?") => yes_if(true),
            _ if has("Continue eating?") => yes_if(false),
            // A tin can be opened by an apply, too.
            _ if question == "Eat it?" => yes_if(self.eats_tin(last)),
            Apply { .. } if has("ock it?") || has("its lock?") || has("Improvise?") => yes_if(true),
            Eat { .. } | Offer { .. } | Apply { .. } if has(" here; ") => {
                yes_if(self.is_wanted(question))
            }
            Loot { .. } | Stash { .. } if has("loot it?") => yes_if(self.is_wanted(question)),
            Quaff { .. } | Drink if has("Drink ") => yes_if(self.order.action == Drink),
            Dip { into, .. } if has("Dip ") => yes_if(into == Vessel::Here),
            Quaff { escape, .. } if has("Still climb?") => yes_if(escape),
            Ascend if has("Still climb?") => yes_if(true),
            Descend if has("Are you sure you want to enter?") => yes_if(true),
            Pray if has("want to pray?") => yes_if(true),
            Quit if has("Really quit") => yes_if(true),
            Engrave { .. } if has("add to the current engraving?") => yes_if(false),
            PickUp { .. } | Buy { .. } | Loot { .. } if has("Continue?") => yes_if(true),
            Sell { .. } if has("Sell ") => yes_if(true),
            Sell { .. } | Drop { .. } | Stash { .. } if has("Sell ") || has("credit") => {
                yes_if(false)
            }
            Pay if has("Itemized billing?") || has("Pay?") => yes_if(true),
            Buy { .. } if has("Itemized billing?") || has("Pay?") => yes_if(true),
            Force | Untrap { .. } | Quiver { .. } | Wield { .. } => yes_if(true),
            _ => None,
        }
    }

    /// Whether a question is about the object on the floor that the action names.
    fn is_wanted(&mut self, question: &str) -> bool {
        let Some(key) = self.order.lying.and_then(|item| self.sight.key_of(item.id)) else {
            return false;
        };
        let names = level::named_pile(hero::pos(), key);
        let Some((name, above)) = names.split_last() else { return false };
        // A question that would be too long has a shorter name, without its adjectives.
        let noun = self.order.lying.map(|item| item.noun()).unwrap_or_default();
        let is_shortened = name.len() > 60 && question.contains(&noun);
        if !question.contains(&format!(" {name} here")) && !is_shortened {
            return false;
        }
        self.namesakes += 1;
        self.namesakes > above.iter().filter(|other| *other == name).count()
    }

    fn eats_tin(&self, smell: &str) -> bool {
        let meat = species_in(smell);
        match self.order.action {
            Action::Eat { decline: Some(Decline::Always), .. } => false,
            Action::Eat { decline: Some(Decline::Cannibalism), .. } => {
                !meat.is_some_and(|kind| is_cannibalism(&self.sight.view.hero, kind))
            }
            _ => true,
        }
    }

    fn text(&self, question: &str) -> Option<Vec<u8>> {
        use Action::*;
        let has = |words: &str| question.contains(words);
        let (wish, form, victim) = match self.order.action {
            Quaff { wish, form, .. } => (wish, form, None),
            Zap { form, .. } => (None, form, None),
            Read { genocide, .. } => (None, None, genocide),
            _ => (None, None, None),
        };
        let victim = victim.unwrap_or(MonsterKind::Newt);
        match self.order.action {
            Engrave { text } if has("What do you want to") => {
                line(text.unwrap_or(Inscription::ELBERETH).as_str())
            }
            _ if has("do you wish") && !has("genocide") => match wish {
                Some(wish) => line(wish),
                None => line(DEFAULT_WISH),
            },
            _ if has("class of monsters") => line(victim.symbol),
            _ if has("genocide") => line(victim.name),
            _ if has("Become what kind") => line(form.map_or("*", |form| form.name)),
            // Naming a kind is of no use to a bot, which has the look.
            _ if question.starts_with("Call ") => Some(vec![ESCAPE]),
            _ => None,
        }
    }

    /// Where a teleport is to go. The corner, being rock, makes the game choose.
    fn destination(&self) -> Pos {
        let to = match self.order.action {
            Action::Read { to, .. } | Action::Zap { to, .. } => to,
            _ => None,
        };
        to.filter(|&pos| level::has_square(pos)).unwrap_or(Pos::new(0, 0))
    }

    /// Picks the first monster in the order's direction, or else the last open square in reach.
    fn along_aim(&self, reach: usize) -> Option<Vec<u8>> {
        let (view, dir) = (&self.sight.view, self.order.aim?.dir()?);
        let line = std::iter::successors(Some(hero::pos()), |pos| Some(pos.step(dir))).skip(1);
        let line =
            line.take(reach).take_while(|&it| level::has_square(it) && view.map.at(it).passable);
        let monster = line.clone().find(|&pos| view.monster_at(pos).is_some());
        monster.or(line.last()).map(pointing_at)
    }

    fn menu(&mut self, menu: &Menu) -> Option<Vec<u8>> {
        use Action::*;
        let (title, action) = (menu.title.as_str(), self.order.action);
        let is_again = self.menus.iter().any(|answered| answered == title);
        self.menus.push(title.to_owned());
        let saying = |words: &str| menu.entries.iter().find(|entry| entry.text.contains(words));
        let is_container = title.starts_with("Do what with") || title.ends_with("Do what with it?");
        let entry = match action {
            _ if title.starts_with("What would you like to identify") => self.to_identify(menu),
            // It comes back after each use, and lacks the entries that make no sense.
            Loot { .. } | Stash { .. } | Apply { .. } if is_container => {
                let entry = match action {
                    _ if self.menus.len() > 1 && self.menus[0].contains("Do what") || is_again => {
                        None
                    }
                    Loot { .. } => saying("take something out"),
                    Stash { .. } => saying("stash one item"),
                    _ => saying("Look inside"),
                };
                return Some(entry.map_or(vec![ESCAPE], |entry| choose(menu, entry)));
            }
            _ if is_again => None,
            Loot { .. } if title.starts_with("Take out what type") => {
                saying("Auto-select").or(saying("All types"))
            }
            Loot { .. } if title.starts_with("Take out what") => return Some(b".\n".to_vec()),
            PickUp { .. } | Buy { .. } | Loot { .. } | Stash { .. } => {
                let wanted = self.sight.key_of(self.order.lying?.id);
                menu.entries
                    .iter()
                    .find(|it| level::key_at_address(hero::pos(), it.value) == wanted)
            }
            Cast { spell, .. } => {
                menu.entries.iter().find(|it| it.text.starts_with(&format!("{}  ", spell.name)))
            }
            Enhance { skill } => {
                let name = hero::skill_name(skill);
                menu.entries.iter().find(|entry| entry.text.trim_start().starts_with(&name))
            }
            _ => None,
        };
        entry.map(|entry| choose(menu, entry))
    }

    /// The game asks again for as long as the scroll has power left.
    fn to_identify<'m>(&self, menu: &'m Menu) -> Option<&'m Entry> {
        let first = match self.order.action {
            Action::Read { identify, .. } => identify.unwrap_or_default(),
            _ => Default::default(),
        };
        let slot = |entry: &Entry| Letter::try_from(char::from(entry.key)).ok();
        menu.entries
            .iter()
            .min_by_key(|it| (!slot(it).is_some_and(|it| first.contains(it)), slot(it)))
    }
}

/// The keys that move the cursor from the hero to a square, and pick it.
fn pointing_at(to: Pos) -> Vec<u8> {
    let from = hero::pos();
    let leg = |length: i32, back, forth| {
        std::iter::repeat_n(if length < 0 { back } else { forth }, length.unsigned_abs() as usize)
    };
    // The first key puts the cursor on the hero, as it may begin on a likely target.
    let moves = leg(to.x - from.x, b'h', b'l').chain(leg(to.y - from.y, b'k', b'j'));
    b"@".iter().copied().chain(moves).chain(*b".").collect()
}

fn choose(menu: &Menu, entry: &Entry) -> Vec<u8> {
    let turn_pages = std::iter::repeat_n(b'>', entry.page);
    turn_pages.chain([entry.key]).chain(menu.takes_several.then_some(b'\n')).collect()
}

fn is_cannibalism(hero: &Hero, kind: MonsterKind) -> bool {
    let is_allowed = hero.race.eats_own_race || hero.role.has(Peculiarity::EatsOwnRace);
    (kind.race == Some(hero.race) || hero.form == Some(kind)) && !is_allowed
}
