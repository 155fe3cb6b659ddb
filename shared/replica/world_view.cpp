#include "shared/replica/world_view.hpp"

#include <algorithm>

namespace skerry::replica {
namespace {

template <typename Item, typename Matches>
const Item* first_of(const std::vector<Item>& items, Matches matches) {
    const auto found = std::ranges::find_if(items, matches);
    return found == items.end() ? nullptr : &*found;
}

world::TileMap map_with_gates(const world::Catalogue& catalogue, const std::vector<RoomState>& rooms) {
    world::TileMap map = catalogue.map;
    for (std::size_t room = 0; room < rooms.size(); ++room) {
        if (rooms[room] == RoomState::shut) {
            for (const world::TileAt gate : catalogue.rooms[room].gates) {
                map.set(gate, world::Tile::closed_gate);
            }
        }
    }
    return map;
}

} // namespace

const ShownPlayer* WorldView::me() const {
    return first_of(players, [&](const ShownPlayer& each) { return each.seat == seat; });
}

const ShownPlayer* WorldView::player(ActorId id) const {
    return first_of(players, [&](const ShownPlayer& each) { return each.actor_id == id; });
}

const ShownEnemy* WorldView::enemy(ActorId id) const {
    return first_of(enemies, [&](const ShownEnemy& each) { return each.net.actor_id == id; });
}

const world::PlayerRules& WorldView::rules_of(Seat whose) const {
    const auto entry = std::ranges::find(board.seats, whose, &world::SeatEntry::seat);
    return entry != board.seats.end() ? entry->rules : catalogue->player;
}

const world::TechniqueEntry& WorldView::technique_of(Seat whose, std::size_t index) const {
    const auto entry = std::ranges::find(board.seats, whose, &world::SeatEntry::seat);
    const bool listed = entry != board.seats.end() && index < entry->techniques.size();
    return catalogue->techniques[listed ? index_of(entry->techniques[index]) : index];
}

void show_all_but_enemies(WorldView& view, const std::shared_ptr<const world::Catalogue>& catalogue,
                          const State& state) {
    if (view.catalogue != catalogue || view.rooms != state.rooms) {
        // A horde's map is large, so one with no gates to shut is shared with the catalogue.
        view.map = catalogue->rooms.empty()
                       ? std::shared_ptr<const world::TileMap>(catalogue, &catalogue->map)
                       : std::make_shared<const world::TileMap>(map_with_gates(*catalogue, state.rooms));
    }
    view.catalogue = catalogue;
    view.tick = state.tick.count;
    view.docking = state.docking;
    view.players.clear();
    for (const Player& player : state.players) {
        view.players.push_back({player, {}});
    }
    view.telegraphs = state.telegraphs;
    view.projectiles = state.projectiles;
    view.drops = state.drops;
    view.prop_hits_left = state.prop_hits_left;
    view.rooms = state.rooms;
}

void show(WorldView& view, const std::shared_ptr<const world::Catalogue>& catalogue, const State& state) {
    show_all_but_enemies(view, catalogue, state);
    view.enemies_left_out = 0;
    view.enemies.resize(state.enemies.size());
    for (auto shown = view.enemies.begin(); const auto& [slot, transform, net] : state.enemies) {
        // The fields are assigned one by one, because building a ShownEnemy and copying it takes twice as
        // long.
        shown->net = net;
        shown->at = transform.position();
        shown->height = transform.altitude();
        shown->facing = transform.direction();
        shown->velocity = {};
        shown->slot = slot;
        shown->age = {};
        ++shown;
    }
}

} // namespace skerry::replica
