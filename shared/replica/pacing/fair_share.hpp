#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <numeric>

namespace skerry::replica {

struct Claim {
    std::size_t wanted = 0;
    std::size_t weight = 1;
};

/// Divides `total` by weighted max-min fairness. Each claim gets what it wants or its share by weight,
/// whichever is less, and what it leaves goes to the others.
template <std::size_t Count>
std::array<std::size_t, Count> fair_shares(std::size_t total, const std::array<Claim, Count>& claims) {
    std::array<std::size_t, Count> order{};
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {},
                      [&](std::size_t i) { return std::pair(claims[i].wanted / claims[i].weight, i); });
    std::size_t weights = 0;
    for (const Claim& claim : claims) {
        weights += claim.weight;
    }
    std::array<std::size_t, Count> shares{};
    for (const std::size_t i : order) {
        shares[i] = std::min(claims[i].wanted, total / weights * claims[i].weight);
        total -= shares[i];
        weights -= claims[i].weight;
    }
    return shares;
}

} // namespace skerry::replica
