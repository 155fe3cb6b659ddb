#pragma once

#include "server/sim/campaign.hpp"
#include "tests/sim/arena.hpp"

#include <string>

namespace skerry::test {

using world::RequestKind;

/// A small campaign of two chapters. Home is the five columns on the left of every land, and each land has a
/// node worth 10. The ordinary lands are `a` to `e`, of rising risk. The boss `crab` is on `cove` and `eel`
/// on `deep`; each stands at (30, 15), has 100 hp and is worth 90.
class Voyage : public Arena {
public:
    // The purchases, which cost 10, 20, 30, 40 and 50.
    static constexpr world::PurchaseId sword = 0;
    static constexpr world::PurchaseId spear = 1;  ///< Shares the sword's slot.
    static constexpr world::PurchaseId well = 2;   ///< Has no slot.
    static constexpr world::PurchaseId tower = 3;  ///< Needs the well.
    static constexpr world::PurchaseId cannon = 4; ///< Is sold from the second chapter.

    Voyage();

    /// Sets this voyage up as a server would that had saved the other's world.
    void resume(Arena& other);
    content::Land& land_called(std::string_view id);
    Seat join_at_home() { return join(at(2, 15)); }

    /// Runs one tick, and gives what the players were told on it, a sentence to a line.
    std::string ask(Seat seat, RequestKind kind, std::size_t index = 0);
    std::string told();
    void vote_for(Seat seat, std::string_view land);
    void press_ready(Seat seat);
    void sail();
    /// A new player harvests the node, takes it home and leaves.
    void raid();

    world::Board board();
    std::vector<std::string> offers();
    const sim::Progress& progress() { return sim::progress_of(world()); }
};

} // namespace skerry::test
