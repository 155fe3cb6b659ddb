#include "server/document/findings.hpp"
#include "server/enemy/defs/variants.hpp"
#include "server/host/admin/commands.hpp"
#include "server/host/host.hpp"
#include "server/host/telemetry/log.hpp"
#include "shared/text/text.hpp"

// These commands change the world. Each does so through the next tick's input, which a capture records.

namespace skerry::host::admin {
namespace {

struct SpawnRequest {
    world::Archetype enemy{};
    std::size_t count = 1;
    Vec2 centre;
    enemy::defs::OverlaySet overlays;
};

std::optional<Length> read_coordinate(const std::string& text, std::int32_t tiles) {
    double u = 0;
    return text::read_number(text, u) && u >= 0 && u < tiles ? std::optional(core::from_u(u)) : std::nullopt;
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

/// Reads "+NAME+NAME".
Result<enemy::defs::OverlaySet, Failure>
read_overlays(const content::Content& data, const enemy::defs::Enemy& kind, std::string_view text) {
    enemy::defs::OverlaySet set;
    for (std::size_t asked = 1; !text.empty(); ++asked) {
        const std::string_view name = text.substr(1, text.find('+', 1) - 1);
        text.remove_prefix(name.size() + 1);
        const std::optional<enemy::defs::OverlayId> id = find_overlay(data, kind, name);
        if (!id) {
            return bad_input(fmt::format("there is no overlay \"{}\"; {}", document::excerpt(name),
                                         document::suggestion(name, overlay_names(data, kind))));
        }
        put_on(set, *id, data);
        if (overlay_names(data, kind, set).size() < asked) {
            return bad_input(
                "an enemy wears each overlay once, and only one affix and one other shared overlay");
        }
    }
    return set;
}

Result<SpawnRequest, Failure> read_spawn_request(const Game& game, Arguments arguments) {
    const content::Content& data = *game.loaded().content;
    const std::string id = arguments[0].substr(0, arguments[0].find('+'));
    const std::optional<world::Archetype> enemy = data.find_enemy(id);
    if (!enemy) {
        return bad_input(
            fmt::format("there is no enemy \"{}\"; {}", document::excerpt(id),
                        document::suggestion(id, document::names_in(data.enemies, &enemy::defs::Enemy::id))));
    }
    const auto overlays =
        read_overlays(data, data.enemy(*enemy), std::string_view(arguments[0]).substr(id.size()));
    if (!overlays) {
        return overlays.error();
    }
    std::size_t count = 1;
    if (arguments.size() > 1 && (!text::read_number(arguments[1], count) || count == 0)) {
        return bad_input("COUNT must be a whole number from 1");
    }
    const auto centre =
        read_centre(game.catalogue().map, arguments.subspan(std::min<std::size_t>(2, arguments.size())));
    if (!centre) {
        return centre.error();
    }
    return SpawnRequest{*enemy, count, *centre, *overlays};
}

/// Finds places where bodies fit the terrain and keep clear of each other, in square rings around `centre`.
/// It returns fewer than `count` if the map has no more.
std::vector<Vec2> spread(const world::TileMap& map, Vec2 centre, Length half_size, world::Barriers barriers,
                         std::size_t count) {
    const Length spacing = std::max(one_u, 2 * half_size);
    const std::int32_t last_ring = std::max(map.width(), map.height()) * one_u / spacing;
    std::vector<Vec2> places;
    const auto consider = [&](std::int32_t column, std::int32_t row) {
        const Vec2 at = centre + Vec2{column * spacing, row * spacing};
        if (places.size() < count && map.holds(world::tile_of(at)) && map.fits(at, half_size, barriers)) {
            places.push_back(at);
        }
    };
    consider(0, 0);
    for (std::int32_t ring = 1; ring <= last_ring && places.size() < count; ++ring) {
        for (std::int32_t i = -ring; i < ring; ++i) {
            consider(ring, i);
            consider(-ring, -i);
            consider(-i, ring);
            consider(i, -ring);
        }
    }
    return places;
}

Result<std::vector<Vec2>, Failure> places_for(const Game& game, const SpawnRequest& request) {
    if (request.count > core::max_living_enemies - game.living_enemies()) {
        return cannot_run(fmt::format("a world holds at most {} living enemies, and this one has {}",
                                      core::max_living_enemies, game.living_enemies()));
    }
    const enemy::defs::Enemy& kind = game.loaded().content->enemy(request.enemy);
    std::vector<Vec2> places =
        spread(game.catalogue().map, request.centre, kind.half_size,
               kind.hover > 0 ? world::blocks_flyer : world::blocks_walker, request.count);
    if (places.size() < request.count) {
        return cannot_run(fmt::format("the map has room for only {} of these", places.size()));
    }
    return places;
}

/// The simulation decides whether there is room, so the answer waits a tick and counts the new enemies.
PendingAnswer count_arrivals(const Game& game, const SpawnRequest& request) {
    ActorId newest{};
    for (const replica::Enemy& enemy : game.state().enemies) {
        newest = std::max(newest, enemy.net.actor_id);
    }
    return {[&game, request, newest,
             id = game.loaded().content->enemy(request.enemy).id]() -> std::optional<Answer> {
        const std::size_t came =
            std::ranges::count_if(game.state().enemies, [&](const replica::Enemy& enemy) {
                return enemy.net.actor_id > newest &&
                       game.catalogue().archetypes[index_of(enemy.net.archetype)].id == id;
            });
        if (came < request.count) {
            return cannot_run(fmt::format("only {} of {} found room", came, request.count));
        }
        return Report::of({{"spawned", request.count}, {"enemies", game.living_enemies()}});
    }};
}

Outcome reload(Context& context, Arguments /*arguments*/) {
    const std::shared_future<Result<LoadedContent>> loading =
        std::async(std::launch::async, [settings = context.host->settings()] {
            return load_content(settings, read_content_files(settings));
        });
    return once_ready(loading, [&game = context.host->game()](const Result<LoadedContent>& loaded) -> Answer {
        game.reload(loaded);
        if (!loaded) {
            return bad_input(loaded.error().message + "\nthe reload failed; the old data stays");
        }
        return Report::of({{"reloaded", true}, {"warnings", loaded->warnings.size()}});
    });
}

Outcome spawn(Context& context, Arguments arguments) {
    Game& game = context.host->game();
    const auto request = read_spawn_request(game, arguments);
    const auto places = request ? places_for(game, *request) : request.error();
    if (!places) {
        return places.error();
    }
    for (const Vec2 at : *places) {
        game.order(sim::Spawn{request->enemy, at, {}, request->overlays});
    }
    log::info("the host spawns {} of {}", request->count, arguments[0]);
    return count_arrivals(game, *request);
}

Outcome next_land(Context& context, Arguments /*arguments*/) {
    Game& game = context.host->game();
    log::info("the host ends the docking");
    game.order(sim::Depart{});
    // The land departs on the next tick, and only then is there anything to save.
    return PendingAnswer{[&context, &game, saving = PendingAnswer()]() mutable {
        if (!saving.poll) {
            saving = once_stored(context, "The next land has docked", [&game] {
                return Report::of(
                    {{"land", game.catalogue().land_id}, {"cycle", game.state().docking.cycle}});
            });
        }
        return saving.poll();
    }};
}

} // namespace

std::vector<Command> land_commands() {
    return {
        {"reload", "", "Load the data and the scenario again", {0, 0}, reload},
        {"spawn",
         "ENEMY[+OVERLAY] [COUNT [X Y]]",
         "Place enemies around a point, or the map's middle",
         {1, 4},
         spawn},
        {"next-land", "", "End this docking now", {0, 0}, next_land},
    };
}

} // namespace skerry::host::admin
