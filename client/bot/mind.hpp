#pragma once

#include "client/bot/errand.hpp"

#include <memory>
#include <optional>

namespace skerry::bot {

enum class Temper : std::uint8_t {
    careful,
    reckless, ///< Heeds no telegraph or projectile, and so never dodges.
    idle,
};

/// Plays from the view alone. It has no clock and no dice: the same views give the same controls.
class Mind {
public:
    explicit Mind(Temper temper = Temper::careful) : temper_(temper) {}

    world::Input decide(const link::View& view);

private:
    void plan(const link::View& view, const link::Player& me);
    bool is_fed_up(const link::View& view);
    /// The place to walk toward.
    Vec2 pursue(const link::View& view, const link::Player& me, world::Input& input);

    Temper temper_;
    bool stung_ = false;
    std::optional<Errand> errand_;
    std::shared_ptr<const world::TileMap> planned_on_;
    Ticks planned_at_;
    std::uint64_t standing_ = 0; ///< Changes with each kill, harvest and docking.
    Ticks standing_since_;
    std::optional<Ticks> pressed_ready_at_;
};

} // namespace skerry::bot
