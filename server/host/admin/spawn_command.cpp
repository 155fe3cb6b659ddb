#include "server/document/findings.hpp"
#include "server/enemy/defs/variants.hpp"
#include "server/host/admin/commands.hpp"
#include "server/host/host.hpp"
#include "server/host/telemetry/log.hpp"
#include "shared/core/background.hpp"
#include "shared/text/text.hpp"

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

/// A spawn in progress. Another thread finds the places, and the enemies then arrive over as many ticks as it
/// takes for none to be a long one.
class Spawning {
public:
    Spawning(Host& host, const SpawnRequest& request)
        : host_(&host), game_(&host.game()), request_(request), games_begun_(host.games_begun()),
          epoch_(game_->state().epoch) {
        const Game& game = *game_;
        const enemy::defs::Enemy& kind = game.loaded().content->enemy(request.enemy);
        id_ = kind.id;
        places_ = core::do_aside([map = game.catalogue().map, request, half_size = kind.half_size,
                                  barriers = kind.hover > 0 ? world::blocks_flyer : world::blocks_walker] {
            return spread(map, request.centre, half_size, barriers, request.count);
        });
    }

    /// This is called once before each tick.
    std::optional<Answer> operator()() {
        if (host_->games_begun() != games_begun_) {
            return cannot_run("the world was replaced meanwhile, which has ended the spawn");
        }
        if (game_->state().epoch != epoch_) {
            return cannot_run("the land docked or was reloaded meanwhile, which has ended the spawn");
        }
        if (places_.wait_for(std::chrono::seconds{}) != std::future_status::ready) {
            return std::nullopt;
        }
        const std::vector<Vec2>& places = places_.get();
        if (places.size() < request_.count) {
            return cannot_run(fmt::format("the map has room for only {} of these", places.size()));
        }
        count_arrivals();
        if (ordered_ < places.size()) {
            for (const std::size_t end = std::min(ordered_ + most_a_tick, places.size()); ordered_ < end;) {
                game_->order(sim::Spawn{request_.enemy, places[ordered_++], {}, request_.overlays});
            }
            return std::nullopt;
        }
        if (arrived_ < request_.count) {
            return cannot_run(fmt::format("only {} of {} found room", arrived_, request_.count));
        }
        return Report::of({{"spawned", request_.count}, {"enemies", game_->living_enemies()}});
    }

private:
    static constexpr std::size_t most_a_tick = 2048;

    /// The simulation decides whether there is room, so the new enemies are counted after each tick.
    void count_arrivals() {
        const ActorId before = newest_;
        for (const replica::Enemy& enemy : game_->state().enemies) {
            if (enemy.net.actor_id > before) {
                newest_ = std::max(newest_, enemy.net.actor_id);
                const std::string& id = game_->catalogue().archetypes[index_of(enemy.net.archetype)].id;
                arrived_ += ordered_ > 0 && id == id_ ? 1 : 0;
            }
        }
    }

    const Host* host_;
    Game* game_;
    SpawnRequest request_;
    std::string id_;
    std::uint32_t games_begun_;
    std::uint32_t epoch_;
    std::shared_future<std::vector<Vec2>> places_;
    std::size_t ordered_ = 0;
    std::size_t arrived_ = 0;
    ActorId newest_{};
};

} // namespace

Outcome spawn(Context& context, Arguments arguments) {
    const Game& game = context.host->game();
    const auto request = read_spawn_request(game, arguments);
    if (!request) {
        return request.error();
    }
    if (request->count > core::max_living_enemies - game.living_enemies()) {
        return cannot_run(fmt::format("a world holds at most {} living enemies, and this one has {}",
                                      core::max_living_enemies, game.living_enemies()));
    }
    log::info("the host spawns {} of {}", request->count, arguments[0]);
    return PendingAnswer{Spawning(*context.host, *request)};
}

} // namespace skerry::host::admin
