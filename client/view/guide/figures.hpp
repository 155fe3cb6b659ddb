#pragma once

#include "client/link/view.hpp"

namespace skerry::view::guide {

/// One measure of a piece of gear, beside that of what the player has in its slot.
struct Figure {
    std::string name;
    std::string value;
    std::string now; ///< It is empty if it is the same.
    bool better = false;

    bool operator==(const Figure&) const = default;
};

/// Returns the figures of a weapon, a dodge or a technique's form. Other purchases have none.
std::vector<Figure> figures_of(const link::View& view, const world::PurchaseEntry& purchase);
/// Returns the index of the technique of which the purchase is a form.
std::optional<std::size_t> technique_for(const world::Catalogue& catalogue,
                                         const world::PurchaseEntry& purchase);

} // namespace skerry::view::guide
