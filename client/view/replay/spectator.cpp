#include "client/view/replay/spectator.hpp"

namespace skerry::view {

void Spectator::update(const link::View& view) {
    focus_ = focus_.value_or(in_u(view.catalogue->home));
    if (free_) {
        return;
    }
    if (enemy_ != ActorId::none) {
        const link::Enemy* enemy = view.enemy(enemy_);
        focus_ = enemy != nullptr ? in_u(enemy->at) : focus();
    } else if (const link::Player* player = view.me()) {
        focus_ = in_u(player->motion.at);
    }
}

std::string Spectator::label(const link::View& view) const {
    if (!free_ && enemy_ != ActorId::none) {
        return "Following enemy " + std::to_string(index_of(enemy_));
    }
    return free_ || !view.seat ? "Free camera" : "Following " + view.player_name(*view.seat);
}

void Spectator::follow(ActorId enemy) {
    enemy_ = enemy;
    free_ = false;
}

std::optional<Seat> Spectator::next_seat(const link::View& view) const {
    if (view.me() != nullptr && (free_ || enemy_ != ActorId::none)) {
        return view.seat;
    }
    if (view.players.empty()) {
        return std::nullopt;
    }
    const auto later = std::ranges::find_if(
        view.players, [&](const link::Player& player) { return player.seat > view.seat; });
    return (later == view.players.end() ? view.players.front() : *later).seat;
}

void Spectator::pan(Point by, const world::TileMap& map) {
    const Point to = focus() + by;
    focus_ = {std::clamp(to.x, 0.0F, real(map.width())), std::clamp(to.y, 0.0F, real(map.height()))};
    free_ = true;
}

void Spectator::zoom_by(float factor) {
    zoom_ = std::clamp(zoom_ * factor, 0.3F, 3.0F);
}

} // namespace skerry::view
