#include "server/sim/land/docking.hpp"

#include "server/enemy/combat/detached.hpp"
#include "server/sim/world.hpp"

#include <algorithm>

namespace skerry::sim::land {
namespace {

constexpr Length wave_clearance = 3 * one_u;
constexpr int wave_spot_tries = 12;
/// A player whose middle is this near to a gate is standing at it.
constexpr Length doorstep = 3 * one_u / 2;

class RoomController {
public:
    RoomController(World& world, std::size_t index)
        : world_(world), room_(world.docking.land->rooms[index]), progress_(world.docking.rooms[index]),
          random_(world.docking.random), index_(world::detail_of(index)) {}

    void run() {
        if (progress_.cleared) {
            return;
        }
        const auto visitor = std::ranges::find_if(world_.players, [&](const Player& player) {
            return player.standing() && room_.area.holds(world::tile_of(player.motion.at));
        });
        if (visitor == world_.players.end()) {
            set_gates(false);
        } else if (progress_.shut || gateways_are_clear()) {
            hold(*visitor);
        }
        admit_friends();
    }

private:
    Vec2 middle() const {
        return {(room_.area.x0 + room_.area.x1) * one_u / 2, (room_.area.y0 + room_.area.y1) * one_u / 2};
    }

    /// A gate waits for whoever is in it: nobody is crushed or pushed, and friends can enter together.
    bool gateways_are_clear() const {
        const motion::Bodies& bodies = world_.enemies.bodies;
        bool clear = true;
        for (const world::TileAt gate : room_.gates) {
            const auto in_gate = [&](Vec2 at, Length half_size) {
                return world::overlap(centre_of(gate), at, one_u / 2 + half_size);
            };
            bodies.grid.near(centre_of(gate), one_u / 2, [&](Index i) {
                clear = clear &&
                        !(world_.enemies.fighters[i].alive() && in_gate(bodies.at[i], bodies.half_size[i]));
            });
            clear = clear && std::ranges::none_of(world_.players, [&](const Player& player) {
                        return player.present &&
                               in_gate(player.motion.at, world_.tuning().player.rules.half_size);
                    });
        }
        return clear;
    }

    /// The shut gate outside which the player stands. Nobody leaves another room's fight this way.
    std::optional<world::TileAt> gate_before(const Player& player) const {
        const Vec2 at = player.motion.at;
        if (!progress_.shut || !player.standing()) {
            return std::nullopt;
        }
        const std::vector<content::Room>& rooms = world_.docking.land->rooms;
        for (std::size_t i = 0; i < rooms.size(); ++i) {
            if (!world_.docking.rooms[i].cleared && rooms[i].area.holds(world::tile_of(at))) {
                return std::nullopt;
            }
        }
        const auto gate = std::ranges::min_element(
            room_.gates, {}, [&](world::TileAt each) { return length(centre_of(each) - at); });
        const bool near =
            gate != room_.gates.end() && world::overlap(centre_of(*gate), at, one_u / 2 + doorstep);
        return near ? std::optional(*gate) : std::nullopt;
    }

    /// The wait spares whoever is only running past.
    void admit_friends() {
        const bool knocking = std::ranges::any_of(
            world_.players, [&](const Player& player) { return gate_before(player).has_value(); });
        progress_.knocked_for = knocking ? progress_.knocked_for + one_tick : Ticks{};
        if (progress_.knocked_for <= world_.tuning().docking.gate_wait) {
            return;
        }
        for (Player& player : world_.players) {
            if (const std::optional<world::TileAt> gate = gate_before(player)) {
                draw_in(player, *gate);
            }
        }
    }

    /// If enemies leave no room just inside, the player waits for them to move.
    void draw_in(Player& player, world::TileAt gate) const {
        const world::TileRect area = room_.area;
        const Vec2 inside = world::centre_of(
            {std::clamp(gate.x, area.x0, area.x1 - 1), std::clamp(gate.y, area.y0, area.y1 - 1)});
        const motion::SpotWanted wanted{inside, world_.tuning().player.rules.half_size, world::blocks_player,
                                        0};
        const std::optional<Vec2> spot = nearest_spot(wanted, world_.enemies.bodies, {world_.map, {}});
        if (spot && area.holds(world::tile_of(*spot))) {
            player.motion.at = *spot;
        }
    }

    void set_gates(bool shut) {
        if (progress_.shut == shut) {
            return;
        }
        progress_.shut = shut;
        progress_.next_wave.reset();
        for (const world::TileAt gate : room_.gates) {
            world_.map.set(gate, shut ? world::Tile::closed_gate : world::Tile::open_gate);
        }
        world_.emit({shut ? world::EventType::room_shut : world::EventType::room_opened,
                     {},
                     {},
                     middle(),
                     progress_.cleared ? 1 : 0,
                     index_});
    }

    void hold(const Player& visitor) {
        bool any_living = combat::spawn_pending_in(world_, room_.area);
        bool any_in_the_open = any_living;
        for (Index i = 0; i < world_.enemies.size() && !any_in_the_open; ++i) {
            if (room_.area.holds(world::tile_of(world_.enemies.bodies.at[i])) && world_.enemies.is_alive(i)) {
                any_living = true;
                any_in_the_open = any_in_the_open || world_.enemies.minds[i].phase != world::Phase::disguised;
            }
        }
        const bool waves_left = progress_.waves_sent < room_.waves;
        progress_.cleared = !any_living && !waves_left;
        set_gates(!progress_.cleared);
        if (waves_left && !progress_.next_wave && (progress_.waves_sent == 0 || !any_in_the_open)) {
            progress_.next_wave =
                world_.now + (progress_.waves_sent == 0 ? Ticks{} : world_.tuning().docking.wave_pause);
        }
        if (progress_.next_wave && world_.now >= *progress_.next_wave) {
            send_wave(visitor);
        }
    }

    /// A tile of the room, away from the players if a few tries find one.
    Vec2 wave_spot() {
        Vec2 best = middle();
        Length best_clearance = -1;
        for (int tries = 0; tries < wave_spot_tries && best_clearance < wave_clearance; ++tries) {
            const std::int32_t x = random_.between(room_.area.x0, room_.area.x1 - 1);
            const Vec2 at = world::centre_of({x, random_.between(room_.area.y0, room_.area.y1 - 1)});
            Length clearance = world_.map.fits(at, 0, world::blocks_walker) ? wave_clearance : -1;
            for (const Actor& player : world_.player_actors) {
                clearance = std::min(clearance, length(player.at - at));
            }
            if (clearance > best_clearance) {
                best = at;
                best_clearance = clearance;
            }
        }
        return best;
    }

    /// The pool of the tier rolled; failing that a commoner one's, and failing that any.
    const std::vector<world::Archetype>& pool_for(std::size_t tier) const {
        const auto& pools = world_.docking.land->wave_pool;
        while (tier > 0 && pools[tier].empty()) {
            --tier;
        }
        while (tier + 1 < pools.size() && pools[tier].empty()) {
            ++tier;
        }
        return pools[tier];
    }

    defs::OverlaySet roll_affix() {
        const defs::OverlaySet rolled = campaign::pick_affix(*world_.content, random_);
        return !rolled.empty() && random_.chance(world_.tuning().docking.affix_chance) ? rolled
                                                                                       : defs::OverlaySet{};
    }

    void send_wave(const Player& visitor) {
        const content::DifficultyRules& rules =
            world_.tuning().docking.difficulties[index_of(world_.docking.difficulty)];
        std::int32_t sent = 0;
        for (std::int32_t left = random_.in(rules.wave_size); left > 0 && !pool_for(0).empty(); --left) {
            std::size_t tier = 0;
            core::WeightedPick pick;
            for (std::size_t i = 0; i < rules.tier_weights.size(); ++i) {
                tier = pick.takes(rules.tier_weights[i].permille, random_) ? i : tier;
            }
            const world::Archetype archetype = pool_for(tier)[random_.below(std::ssize(pool_for(tier)))];
            const Vec2 at = wave_spot();
            const bool elite = tier == index_of(world::Tier::rare);
            const defs::OverlaySet affix = elite ? roll_affix() : defs::OverlaySet{};
            SpawnRequest request{.archetype = archetype,
                                 .at = at,
                                 .facing = angle_of(visitor.motion.at - at),
                                 .elite = elite,
                                 .own_room = true,
                                 .overlays = affix};
            if (sent == 0) {
                campaign::promote(world_, request);
            }
            const ActorId id = spawn(world_, request);
            if (id != ActorId::none) {
                ++sent;
                world_.fight.signals.push_back({combat::AiSignal::Kind::provoked, id, visitor.id});
            }
        }
        ++progress_.waves_sent;
        progress_.next_wave.reset();
        world_.emit({world::EventType::wave, {}, {}, middle(), sent, index_});
    }

    World& world_;
    const content::Room& room_;
    RoomProgress& progress_;
    Random& random_;
    std::uint16_t index_;
};

} // namespace

void run_rooms(World& world) {
    for (std::size_t i = 0; i < world.docking.rooms.size(); ++i) {
        RoomController(world, i).run();
    }
}

} // namespace skerry::sim::land
