//! Choosing a game, an opponent, who starts and a colour.

use super::boards;
use crate::app::Action;
use crate::app::choices::NextGame;
use crate::app::layout::{GAP, TARGET};
use crate::app::ui::button::{Button, Kind, SPACING, strip};
use crate::app::ui::kit::{Canvas, Kit, caption, rich, within};
use crate::app::ui::style::{bold, regular};
use crate::app::ui::{faces, pictures};
use crate::archive::{Player, Players, Results, Seat};
use crate::opponents::{self, Level, Opponent};
use crate::protocol::{Terms, TimeControl};
use crate::rules::{Game, Side};
use crate::session::{Destination, LiveIntent, english};
use bevy::prelude::{Res, Result};
use bevy_egui::egui::{Align2, Label, Rect, Ui, vec2};

const WATCHED: Players = Players { red: Player::Computer(Level::Hard), yellow: Player::Computer(Level::Medium) };

pub fn draw(mut canvas: Canvas, next: Res<NextGame>) -> Result {
    let NextGame { seat, live, .. } = *next;
    canvas.draw("new-game", |kit, ui| {
        let start = match live {
            Some(terms) => Button::new("start", "Invite", LiveIntent::Invite(terms)),
            None => Button::new("start", "Start", Destination::Start(seat)),
        };
        let start = start.kind(Kind::Primary).weight(2.0);
        // As wide as the header, so that a desktop shows every choice at once.
        let area =
            kit.layout.page.union(Rect::from_x_y_ranges(kit.layout.page_header.x_range(), kit.layout.page.y_range()));
        super::page_in(
            area,
            kit,
            ui,
            "New game",
            &[Button::new("cancel", "Cancel", Action::Back), start],
            |kit, ui| {
                let (is_wide, has_boards) = (ui.available_width() > 760.0, seat.game.has_options());
                let row = strip(ui, if is_wide { boards::HEIGHT } else { 80.0 });
                let [games, sizes] = if is_wide { halves(row) } else { [row; 2] };
                choose_game(kit, ui, games, &next);
                if has_boards {
                    let row = if is_wide { sizes.with_min_x(sizes.left() + 18.0) } else { strip(ui, boards::HEIGHT) };
                    choose_board(kit, ui, row, &next);
                }
                choose_live(kit, ui, seat.game, live);
                choose_opponent(kit, ui, seat, live.is_none());
                choose_rung(kit, ui, seat, live.is_none());
                if live.is_some() {
                    kit.note(ui, "live-sides", "You are Red, and you start. A rematch alternates.");
                } else if ui.available_width() > 560.0 {
                    ui.spacing_mut().item_spacing.x = 28.0;
                    ui.columns(2, |columns| {
                        (0..2).for_each(|index| choose_sides(kit, &mut columns[index], seat, Side::BOTH[index]))
                    });
                } else {
                    Side::BOTH.into_iter().for_each(|side| choose_sides(kit, ui, seat, side));
                }
            },
        );
        kit.controls.home = "start".into();
    })
}

fn halves(row: Rect) -> [Rect; 2] {
    [row.with_max_x(row.center().x - SPACING / 2.0), row.with_min_x(row.center().x + SPACING / 2.0)]
}

fn choose_board(kit: &mut Kit, ui: &mut Ui, row: Rect, next: &NextGame) {
    boards::draw_offered(kit, ui, row, next);
    if next.shows_boards {
        boards::draw_every_size(kit, ui, next);
    }
}

fn choose_game(kit: &mut Kit, ui: &mut Ui, row: Rect, next: &NextGame) {
    for (game, rect) in Game::ALL.into_iter().zip(halves(row)) {
        let is_chosen = game.kind() == next.seat.game.kind();
        let on_its_board = if is_chosen { next.seat.game } else { kit.session.archive().seat(game).game };
        let button = Button::new(game.rules().id(), game.rules().title(), boards::action_for(kit, next, on_its_board));
        let inside = kit.tile(ui, rect, button.on(is_chosen), vec2(10.0, 10.0)).max_rect();
        pictures::winning_shapes(ui.painter(), kit.palette, game, inside.with_max_y(inside.bottom() - 24.0));
        ui.painter().text(
            inside.center_bottom() + vec2(0.0, 2.0),
            Align2::CENTER_BOTTOM,
            game.rules().title(),
            bold(15.5),
            kit.palette.text,
        );
    }
}

fn choose_live(kit: &mut Kit, ui: &mut Ui, game: Game, live: Option<Terms>) {
    // It is there before any is chosen, so that nothing moves when one is.
    let clock = english::explain_clock(live.and_then(|terms| terms.clock).unwrap_or(TimeControl::CHOICES[0]));
    let (heading, is_wide) = ("Play a friend live, anywhere", ui.available_width() > 760.0);
    if is_wide {
        ui.columns(2, |columns| {
            kit.heading(&mut columns[0], heading);
            columns[1].add_space(GAP / 2.0);
            kit.note(&mut columns[1], "clock", &clock);
        });
    } else {
        kit.heading(ui, heading);
    }
    let button = |clock: Option<TimeControl>| {
        let (id, label) =
            clock.map_or(("No clock".into(), "No clock".into()), |clock| (clock.id(), english::time_control(clock)));
        let terms = Terms { game, clock };
        let button =
            Button::new(format!("live-{}", clock.map_or(0, |clock| clock.seconds)), label, Action::ChooseLive(terms));
        button.caption(&id).within("Live").on(live == Some(terms))
    };
    kit.row(ui, [None].into_iter().chain(TimeControl::CHOICES.map(Some)).map(button));
    if !is_wide {
        kit.note(ui, "clock", &clock);
    }
}

fn choose_opponent(kit: &mut Kit, ui: &mut Ui, seat: Seat, is_local: bool) {
    kit.heading(ui, "Or an opponent");
    let (side, totals) = (seat.players.lone_human().unwrap_or(Side::Red), &kit.session.archive().games.scores().totals);
    let against = |opponent| Players::against(side, opponent);
    let rating = kit.session.archive().games.history(seat.game).rating();
    let rung = opponents::rung_for(seat.game, rating);
    let ladder = format!("Keeps you evenly matched. Your rating is {rating}, so it is on rung {rung}.");
    let named = Opponent::all(seat.game).iter().map(|named| (named.level, named.description));
    let levels = [(Level::Ladder(rung), ladder.as_str())].into_iter().chain(named);
    let levels = levels.map(|(level, line)| (against(Player::Computer(level)), line));
    let others = [
        (Players::TWO_HUMANS, "Take turns on this device."),
        (against(Player::Friend), "Send each other a link after each move."),
        (if seat.players.has(Player::Human) { WATCHED } else { seat.players }, "Let two levels play each other."),
    ];
    let choices: Vec<_> = levels.chain(others).collect();
    let rivals = |players: Players| [players.red, players.yellow].map(Player::as_rival);
    super::tiles(ui, &choices, 65.0, |ui, rect, &(players, line)| {
        let record = players.lone_human().and_then(|side| totals.get(&(seat.game.plain(), players[!side].as_rival())));
        let is_chosen = is_local && rivals(players) == rivals(seat.players);
        // A game by links begins with a move to send, unless the player says otherwise.
        let first = if players.has(Player::Friend) && !is_chosen { side } else { seat.first };
        draw_opponent(kit, ui, rect, Seat { players, first, ..seat }, is_chosen, line, record.map(|&[a, b]| a + b));
    });
}

fn choose_rung(kit: &mut Kit, ui: &mut Ui, seat: Seat, is_local: bool) {
    kit.heading(ui, "Or stay on one rung of the ladder");
    let side = seat.players.lone_human().unwrap_or(Side::Red);
    let button = |rung: &Opponent| {
        let (level, players) = (rung.level, Players::against(side, Player::Computer(rung.level)));
        let label =
            format!("{level}, rated {}. {}", opponents::rating(seat.game, level).unwrap_or_default(), rung.description);
        Button::new(format!("rung-{}", level.id()), label, Action::Choose(Seat { players, ..seat }))
            .caption(&level.id())
            .on(is_local && players == seat.players)
    };
    let rungs = Opponent::rungs(seat.game);
    let rows = if ui.available_width() >= 50.0 * rungs.len() as f32 {
        1
    } else {
        rungs.len().div_ceil(((ui.available_width() + 3.0) / 47.0) as usize)
    };
    let per_row = rungs.len().div_ceil(rows);
    for row in rungs.chunks(per_row) {
        let strip = strip(ui, TARGET);
        let width = (strip.width() + 3.0) * row.len() as f32 / per_row as f32 - 3.0;
        kit.buttons_in(ui, strip.with_max_x(strip.left() + width), 3.0, &row.iter().map(button).collect::<Vec<_>>());
    }
}

fn draw_opponent(
    kit: &mut Kit,
    ui: &mut Ui,
    rect: Rect,
    seat: Seat,
    is_chosen: bool,
    line: &str,
    record: Option<Results>,
) {
    let (players, palette) = (seat.players, kit.palette);
    let opponent = players.lone_human().map(|side| players[!side]);
    let (id, name) = match opponent {
        Some(Player::Friend) => ("friend".into(), "A friend, by links".into()),
        Some(opponent) => (opponent.as_rival().id(), english::player(opponent)),
        None if players.has(Player::Human) => ("human".into(), "Two players".into()),
        None => ("watch".into(), "Watch".into()),
    };
    let told = record.map(|record| format!(" Your record: {}.", english::results(record))).unwrap_or_default();
    let button =
        Button::new(format!("opponent-{id}"), format!("{name}. {line}{told}"), Action::Choose(seat)).on(is_chosen);
    let inside = kit.tile(ui, rect, button, vec2(11.0, 6.0)).max_rect();
    let centre = inside.left_center() + vec2(22.0, 0.0);
    if id == "watch" {
        faces::face(ui.painter(), players.red, centre - vec2(7.0, 7.0), 30.0);
        faces::face(ui.painter(), players.yellow, centre + vec2(7.0, 7.0), 30.0);
    } else {
        faces::face(ui.painter(), opponent.unwrap_or(Player::Human), centre, 44.0);
    }
    let room = inside.with_min_x(centre.x + 33.0);
    let is_short = ui.painter().layout_no_wrap(line.into(), regular(13.0), palette.text).size().x <= room.width();
    let mut words = within(ui, room.shrink2(vec2(0.0, if is_short { 8.0 } else { 0.0 })));
    words.spacing_mut().item_spacing.y = 0.0;
    if let Some(record) = record {
        let place = words.cursor().left_top() + vec2(room.width(), 11.0);
        ui.painter().text(place, Align2::RIGHT_CENTER, english::results(record), regular(12.5), palette.accent);
    }
    caption(&mut words, name, bold(16.0), palette.text);
    words.add(Label::new(rich(line, regular(13.0), palette.quiet_text)).wrap());
}

/// Two rows of choices, one for each `row`: the levels to watch, or who starts and the person's colour.
fn choose_sides(kit: &mut Kit, ui: &mut Ui, seat: Seat, row: Side) {
    let players = seat.players;
    let (title, choices): (_, Vec<_>) = match (players.has(Player::Human), row) {
        (false, side) => {
            let seat_level = |level: &Opponent| {
                let player = Player::Computer(level.level);
                let players = if side == Side::Red {
                    Players { red: player, ..players }
                } else {
                    Players { yellow: player, ..players }
                };
                (player.id(), english::player(player), Seat { players, ..seat })
            };
            (english::side(side), Opponent::all(seat.game).iter().map(seat_level).collect())
        }
        (true, Side::Red) => {
            let own = players.lone_human().unwrap_or(Side::Red);
            (
                "Who starts",
                [own, !own]
                    .map(|first| (first.id().into(), english::name(players, first), Seat { first, ..seat }))
                    .into(),
            )
        }
        (true, Side::Yellow) => {
            let swapped =
                Seat { players: Players { red: players.yellow, yellow: players.red }, first: !seat.first, ..seat };
            let as_side = |side: Side| {
                (
                    side.id().into(),
                    english::side(side).into(),
                    if players[side] == Player::Human { seat } else { swapped },
                )
            };
            ("Your colour", Side::BOTH.map(as_side).into())
        }
    };
    kit.heading(ui, title);
    // Two people at one device have both colours.
    let is_moot = players == Players::TWO_HUMANS && row == Side::Yellow;
    let button = |(id, name, choice): (String, String, Seat)| {
        let weight = 4.0 + name.len().max(6) as f32;
        let button = Button::new(
            format!("{}-{id}", if row == Side::Red { "first" } else { "second" }),
            name,
            Action::Choose(choice),
        );
        button.within(title).on(choice == seat && !is_moot).enabled(!is_moot).weight(if players.has(Player::Human) {
            1.0
        } else {
            weight
        })
    };
    kit.row(ui, choices.into_iter().map(button));
}
