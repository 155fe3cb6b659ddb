#pragma once

#include "client/bot/route.hpp"
#include "client/link/view.hpp"

#include <optional>

namespace skerry::bot {

enum class Purpose : std::uint8_t {
    visit, ///< Be there: by a fallen friend, on a drop, in a room.
    fight,
    strike, ///< A node or a box.
    rest,   ///< Go home, to bank and heal.
    finish, ///< Go home, and be ready for the next land.
};

/// What a bot is about, between one plan and the next.
struct Errand {
    Purpose purpose{};
    Goal goal;
    ActorId foe{};
    Route route;
};

struct Mood {
    bool resting = false; ///< It was on its way home to heal, or there.
    bool fed_up = false;  ///< The party has achieved nothing for a long while.
};

/// The most pressing thing that can be reached.
std::optional<Errand> choose_errand(const link::View& view, const link::Player& me, Mood mood);

bool is_foe(const link::Enemy& enemy);
/// How near its centre a bot goes to strike it.
Length striking_distance(const link::View& view, const link::Enemy& enemy);

} // namespace skerry::bot
