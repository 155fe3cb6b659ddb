#include "server/enemy/actors.hpp"
#include "shared/core/random.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <utility>

namespace skerry::test {

TEST_CASE("the table finds every enemy that is there and no other, as thousands come and go") {
    Random random{4};
    enemy::ActorTable table;
    std::vector<ActorId> present;
    std::vector<ActorId> absent{ActorId::none};
    for (int round = 0; round < 30; ++round) {
        for (int k = 0; k < 700; ++k) {
            const ActorId id = table.next_id();
            table.add(id, static_cast<enemy::Index>(present.size()));
            present.push_back(id);
        }
        absent.push_back(table.next_id());
        for (int k = 0; k < 600; ++k) {
            const enemy::Index i = random.below(std::ssize(present));
            table.move(present.back(), i);
            table.remove(present[i]);
            absent.push_back(std::exchange(present[i], present.back()));
            present.pop_back();
        }
        REQUIRE(std::ranges::all_of(present,
                                    [&](const ActorId& id) { return &present.at(table.find(id)) == &id; }));
        REQUIRE(std::ranges::all_of(absent, [&](ActorId id) { return table.find(id) == enemy::no_index; }));
    }
    const std::size_t end = table.end();
    table.clear();
    CHECK(table.find(present.front()) == enemy::no_index);
    CHECK(index_of(table.next_id()) == end);
}

TEST_CASE("the log gives each spawn's id, past those that players took") {
    enemy::SpawnLog log;
    CHECK(log.id_of(0) == ActorId::none);
    const std::vector<std::uint32_t> ids{7, 8, 9, 12, 13, 15};
    for (std::uint32_t k = 0; k < ids.size(); ++k) {
        CHECK(log.add(ActorId{ids[k]}) == k);
    }
    for (std::uint32_t k = 0; k < ids.size(); ++k) {
        CHECK(log.id_of(k) == ActorId{ids[k]});
    }
    CHECK(log.id_of(log.count()) == ActorId::none);
}

} // namespace skerry::test
