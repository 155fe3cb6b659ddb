#include "server/enemy/ai/player_index.hpp"

#include <limits>

namespace skerry::enemy::ai {

void PlayerIndex::update(std::span<const Actor> players, const world::TileMap& map) {
    SKERRY_ASSERT(players.size() <= std::numeric_limits<PlayerSet>::digits);
    last_strip_ = std::max(map.width(), map.height()) * one_u >> strip_bits;
    largest_half_size_ = 0;
    places_ = {};
    std::fill_n(left_of_.begin(), last_strip_ + 2, 0);
    std::fill_n(above_.begin(), last_strip_ + 2, 0);
    for (std::size_t place = 0; place < players.size(); ++place) {
        const Actor& player = players[place];
        auto slot = static_cast<std::uint8_t>(player.id);
        while (places_[slot] != 0) {
            ++slot;
        }
        places_[slot] = static_cast<std::uint8_t>(place + 1);
        left_of_[strip(player.at.x) + 1] |= PlayerSet{1} << place;
        above_[strip(player.at.y) + 1] |= PlayerSet{1} << place;
        largest_half_size_ = std::max(largest_half_size_, player.half_size);
    }
    for (std::int32_t i = 0; i <= last_strip_; ++i) {
        left_of_[i + 1] |= left_of_[i];
        above_[i + 1] |= above_[i];
    }
}

} // namespace skerry::enemy::ai
