#include "server/content/document/findings.hpp"
#include "server/host/admin/desk.hpp"
#include "server/host/admin/spread.hpp"
#include "server/host/log.hpp"
#include "server/host/number.hpp"

#include <algorithm>
#include <future>

// The commands that change the world. Each does so through the next tick's input, which a capture records.

namespace skerry::host::admin {
namespace {

struct Summons {
    world::Archetype enemy{};
    std::size_t count = 1;
    Vec2 centre;
};

std::optional<Length> read_coordinate(const std::string& text, std::int32_t tiles) {
    double u = 0;
    return read_number(text, u) && u >= 0 && u < tiles ? std::optional(core::from_u(u)) : std::nullopt;
}

Result<Vec2, Failure> read_centre(const world::TileMap& map, Arguments words) {
    if (words.empty()) {
        return world::centre_of({map.width() / 2, map.height() / 2});
    }
    const std::optional<Length> x = read_coordinate(words.front(), map.width());
    const std::optional<Length> y = words.size() > 1 ? read_coordinate(words[1], map.height()) : std::nullopt;
    if (!x || !y) {
        return bad_input(
            fmt::format("X Y must be a point on the map, which is {} by {}", map.width(), map.height()));
    }
    return Vec2{*x, *y};
}

Result<Summons, Failure> read_summons(const Game& game, Arguments arguments) {
    const content::Content& data = *game.stage().content;
    const std::optional<world::Archetype> enemy = data.find_enemy(arguments[0]);
    if (!enemy) {
        return bad_input(fmt::format(
            "there is no enemy \"{}\"; {}", content::excerpt(arguments[0]),
            content::suggestion(arguments[0], content::names_in(data.enemies, &content::Enemy::id))));
    }
    std::size_t count = 1;
    if (arguments.size() > 1 && (!read_number(arguments[1], count) || count == 0)) {
        return bad_input("COUNT must be a whole number from 1");
    }
    const auto centre =
        read_centre(game.catalogue().map, arguments.subspan(std::min<std::size_t>(2, arguments.size())));
    if (!centre) {
        return centre.error();
    }
    return Summons{*enemy, count, *centre};
}

Result<std::vector<Vec2>, Failure> places_for(const Game& game, const Summons& summons) {
    if (summons.count > core::max_living_enemies - game.living_enemies()) {
        return cannot_run(fmt::format("a world holds at most {} living enemies, and this one has {}",
                                      core::max_living_enemies, game.living_enemies()));
    }
    const content::Enemy& kind = game.stage().content->enemy(summons.enemy);
    std::vector<Vec2> places =
        spread(game.catalogue().map, summons.centre, kind.half_size,
               kind.hover > 0 ? world::blocks_flyer : world::blocks_walker, summons.count);
    if (places.size() < summons.count) {
        return cannot_run(fmt::format("the map has room for only {} of these", places.size()));
    }
    return places;
}

/// The world has the last word on whether there is room, so the answer waits to count what came.
Later count_arrivals(const Game& game, const Summons& summons) {
    ActorId newest{};
    for (const replica::Enemy& enemy : game.state().enemies) {
        newest = std::max(newest, enemy.net.actor_id);
    }
    return [&game, summons, newest]() -> std::optional<Answer> {
        const std::size_t came =
            std::ranges::count_if(game.state().enemies, [&](const replica::Enemy& enemy) {
                return enemy.net.actor_id > newest && enemy.net.archetype == summons.enemy;
            });
        if (came < summons.count) {
            return cannot_run(fmt::format("only {} of {} found room", came, summons.count));
        }
        return Report::of({{"spawned", summons.count}, {"enemies", game.living_enemies()}});
    };
}

} // namespace

Outcome reload(Desk& desk, Arguments /*arguments*/) {
    const std::shared_future<Result<Stage>> loading =
        std::async(std::launch::async, [settings = desk.host->settings()] {
            return load_stage(settings, read_stage_files(settings));
        });
    return once_ready(loading, [&game = desk.host->game()](const Result<Stage>& stage) -> Answer {
        game.reload(stage);
        if (!stage) {
            return bad_input(stage.error().message + "\nthe reload failed; the old data stays");
        }
        return Report::of({{"reloaded", true}, {"warnings", stage->warnings.size()}});
    });
}

Outcome spawn(Desk& desk, Arguments arguments) {
    Game& game = desk.host->game();
    const auto summons = read_summons(game, arguments);
    const auto places = summons ? places_for(game, *summons) : summons.error();
    if (!places) {
        return places.error();
    }
    for (const Vec2 at : *places) {
        game.order(sim::Spawn{summons->enemy, at});
    }
    log::info("the host spawns {} of {}", summons->count, arguments[0]);
    return count_arrivals(game, *summons);
}

Outcome next_land(Desk& desk, Arguments /*arguments*/) {
    Game& game = desk.host->game();
    log::info("the host ends the docking");
    game.order(sim::Depart{});
    // The land departs on the next tick, and only then is there anything to save.
    return Later([&desk, &game, saving = Later()]() mutable {
        if (!saving) {
            saving = once_stored(desk, "The next land has docked", [&game] {
                return Report::of(
                    {{"land", game.catalogue().land_id}, {"cycle", game.state().docking.cycle}});
            });
        }
        return saving();
    });
}

} // namespace skerry::host::admin
