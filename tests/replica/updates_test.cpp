#include "shared/replica/packed/near.hpp"
#include "shared/replica/snapshot/page_codec.hpp"
#include "tests/replica/agreement.hpp"
#include "tests/replica/budgeted_link.hpp"
#include "tests/replica/lossless_link.hpp"
#include "tests/replica/swarm.hpp"
#include "tests/support/process.hpp"

#include <thread>

// These tests send a swarm that does not fit its budget. Every page that arrives is checked against the state
// of its tick.

namespace skerry::replica::test {
namespace {

constexpr LinkTerms tight{.ceiling = 900};

BudgetedLink link_on(LinkTerms terms, std::uint64_t seed = 1) {
    return {std::make_shared<const world::Catalogue>(sample::catalogue()),
            catalogue_messages(sample::catalogue()), Seat{2}, terms, seed};
}

struct Crowded {
    Crowded(std::uint32_t enemies, Length side, LinkTerms terms)
        : swarm(enemies, side), link(link_on(terms)) {
        history.begin(sample::catalogue());
    }

    void run(Ticks length) {
        for (Ticks t; t < length; t += one_tick) {
            swarm.step();
            truths[swarm.state.tick] = swarm.state;
            truths.erase(swarm.state.tick - Ticks{16});
            history.record(swarm.state);
            link.serve(history);
            link.watch([&](const Bytes& bytes, const Page& page) {
                REQUIRE(agrees(page, truths.at(page.tick)));
                REQUIRE((!twin || page_from(*twin, bytes) == page));
                updates += page.updates.size();
                blocks += page.blocks.size();
            });
        }
    }

    Vec2& player() { return swarm.state.players[0].motion.at; }
    Staleness staleness() { return link.staleness(swarm.state, player()); }
    /// Gives the age of the client's oldest enemy, which is past all reason if one is missing.
    Ticks worst() {
        Ticks worst;
        for (const Staleness::Band& band : staleness().bands) {
            worst = std::max(worst, band.missing > 0 ? one_second * 1000 : band.worst);
        }
        return worst;
    }
    /// Counts the slots that are within 12 u of the player, in truth or on the client, and that the client
    /// has wrong by more than a second's walk.
    int wrong_on_screen() {
        std::map<std::uint32_t, std::array<const Enemy*, 2>> slots;
        for (const Enemy& enemy : swarm.state.enemies) {
            slots[enemy.slot][0] = &enemy;
        }
        for (const Enemy& enemy : link.receiver.state().enemies) {
            slots[enemy.slot][1] = &enemy;
        }
        const auto seen = [&](const Enemy* enemy) {
            return enemy != nullptr && within(enemy->transform.position(), player(), 12 * one_u);
        };
        return static_cast<int>(std::ranges::count_if(slots, [&](const auto& entry) {
            const auto [real, shown] = entry.second;
            return (seen(real) || seen(shown)) &&
                   (real == nullptr || shown == nullptr || real->net.actor_id != shown->net.actor_id ||
                    real->net.clip != shown->net.clip ||
                    !within(real->transform.position(), shown->transform.position(), 4 * one_u));
        }));
    }

    sample::Swarm swarm;
    SnapshotHistory history;
    BudgetedLink link;
    std::optional<Decoder> twin; ///< Started from a primer.
    std::map<Ticks, State> truths;
    std::size_t updates = 0;
    std::size_t blocks = 0;
};

TEST_CASE("within its budget a newcomer has the screen, then everyone, and then nothing is 10 s stale") {
    Crowded game(4000, 200 * one_u, {.ceiling = 700, .jitter = {2}, .loss = {100}});
    game.run(one_second * 2);
    CHECK(game.wrong_on_screen() == 0);
    game.run(one_second * 9);
    for (int i = 0; i < 30; ++i) {
        REQUIRE(game.worst() <= one_second * 10);
        game.run(Ticks{8});
    }
    CHECK(game.link.bytes_sent <= 700 * (11 * 30 + 30 * 8));
    CHECK(game.link.receiver.state().enemies.size() == 4000);
}

TEST_CASE("the nearer an enemy is the fresher it is kept, and the nearest are sent on every tick") {
    Crowded game(3000, 70 * one_u, tight);
    game.run(one_second * 4);
    Staleness all;
    for (int i = 0; i < 30; ++i) {
        game.run(one_tick);
        all += game.staleness();
        for (const Enemy& enemy : game.swarm.state.enemies) {
            if (within(enemy.transform.position(), game.player(), 2 * one_u)) {
                REQUIRE(game.link.receiver.heard(enemy.slot) == game.swarm.state.tick - tight.delay);
            }
        }
    }
    for (std::size_t band = 0; band < 4; ++band) {
        CHECK(all.bands[band].mean_seconds() < all.bands[band + 1].mean_seconds());
    }
    // The server can speak only for what has been acknowledged.
    const Staleness reported = game.link.sender.staleness(game.history);
    for (std::size_t band = 0; band < 4; ++band) {
        CHECK(reported.bands[band].enemies == game.staleness().bands[band].enemies);
        CHECK(reported.bands[band].total_ticks >= game.staleness().bands[band].total_ticks);
        CHECK(reported.bands[band].mean_seconds() < game.staleness().bands[band].mean_seconds() + 0.2);
    }
}

TEST_CASE(
    "a player who is put elsewhere soon sees all that is there, and no ghost of what has left or died") {
    Crowded game(3000, 150 * one_u, {.ceiling = 900, .loss = {50}});
    game.run(one_second * 6);
    std::erase_if(game.swarm.state.enemies, [](const Enemy& enemy) { return enemy.slot % 3 == 0; });
    game.player() = {20 * one_u, 20 * one_u};
    REQUIRE(game.wrong_on_screen() > 40);
    game.run(Ticks{20});
    CHECK(game.wrong_on_screen() == 0);
    for (int i = 0; i < 10; ++i) {
        for (int t = 0; t < 10; ++t) {
            game.player() += {one_u / 2, one_u / 2};
            game.run(one_tick);
        }
        CHECK(game.wrong_on_screen() == 0);
    }
}

TEST_CASE(
    "under any loss and churn, with forms changing, a client and its primed twin decode only the truth") {
    Crowded game(1500, 100 * one_u, {.ceiling = 900, .jitter = {6}, .loss = {250}});
    game.swarm.churn = 10;
    for (const std::uint32_t count : {1500, 40, 2000, 0, 700, 1500}) {
        game.swarm.resize(count);
        game.player().x = game.swarm.state.tick.count * 7919 % (100 * one_u);
        game.run(one_second);
        game.twin = decoder_for();
        for (const Bytes& message : game.link.decoder.primer()) {
            REQUIRE(std::holds_alternative<Unknown>(*game.twin->decode(message)));
        }
        game.run(one_second);
    }
    CHECK(game.updates > 10'000);
    CHECK(game.blocks > 20);
    game.swarm.churn = 0;
    game.link.terms = tight;
    game.run(one_second * 5);
    const auto identity = [](const Enemy& enemy) {
        return std::pair(enemy.slot, packed::Identity::of(enemy.net));
    };
    CHECK(std::ranges::equal(game.link.receiver.state().enemies, game.swarm.state.enemies, {}, identity,
                             identity));
}

TEST_CASE("when the budget grows to hold them, all are sent on every tick, and the screen never goes stale") {
    Crowded game(1500, 100 * one_u, tight);
    game.run(one_second * 2);
    game.link.terms.ceiling = 5000;
    for (int t = 0; t < 90; ++t) {
        game.run(one_tick);
        REQUIRE(game.staleness().bands[1].worst <= Ticks{8});
    }
    game.updates = 0;
    game.run(Ticks{10});
    CHECK_FALSE(game.link.sender.held_back());
    CHECK(game.updates == 0);
    CHECK(game.link.receiver.state() == game.truths.at(game.swarm.state.tick - tight.delay));
}

TEST_CASE("a client that takes no updates is sent every block within its budget, and no update") {
    Crowded game(1500, 100 * one_u, {.takes_updates = false});
    game.run(one_second * 4);
    CHECK(game.updates == 0);
    CHECK(game.worst() < one_second * 3);
    CHECK(game.link.bytes_sent <= 2048 * 121);
}

TEST_CASE("what can hit the player is sent on every tick, whatever else has to wait") {
    Crowded game(2000, 60 * one_u, {});
    State& state = game.swarm.state;
    const Telegraph model = state.telegraphs[0];
    state.telegraphs.clear();
    for (std::uint32_t id = 0; id < 1500; ++id) {
        Telegraph& telegraph = state.telegraphs.emplace_back(model);
        telegraph.id = id;
        telegraph.target = ActorId::none;
        telegraph.shape.origin =
            game.player() + Vec2{id % 15 == 0 ? one_u : 9 * one_u, static_cast<Length>(id)};
    }
    game.run(one_second);
    CHECK(std::ranges::count_if(game.link.receiver.state().telegraphs,
                                [](const Telegraph& telegraph) { return telegraph.id % 15 == 0; }) == 100);
    CHECK(game.link.receiver.state().telegraphs.size() < 1500);
}

TEST_CASE("a full party and a floor full of drops are sent in bursts of at most a few datagrams") {
    for (const bool acknowledges : {false, true}) {
        LosslessLink link(1);
        State state = sample::state();
        state.players.resize(core::max_seats, state.players[0]);
        state.drops.resize(512, state.drops[0]);
        for (std::uint32_t t = 0; t < 90; ++t, state.tick += one_tick) {
            for (std::uint32_t i = 0; i < state.drops.size(); ++i) {
                state.drops[i].id = i;
                state.players[i % core::max_seats].seat = static_cast<Seat>(i % core::max_seats);
                state.players[i % core::max_seats].motion.at.x = static_cast<Length>(i * t * t % 9000);
            }
            link.history.record(state);
            const std::vector<Bytes> pages = link.sender.pages(link.history, {}, 0, 1000);
            REQUIRE(pages.size() <= 4);
            for (const Bytes& bytes : pages) {
                const Page page = page_from(link.decoder, bytes);
                REQUIRE((agrees(page, state) && link.receiver.receive(page)));
            }
            link.receiver.advance_to(state.tick);
            REQUIRE(std::ranges::count(link.receiver.state().players, state.players[2]) == 1);
            link.sender.acknowledge(acknowledges ? link.decoder.take_acknowledgements()
                                                 : std::vector<Acknowledgement>{});
        }
        CHECK(link.receiver.state().players.size() == core::max_seats);
        CHECK_FALSE(link.receiver.state().drops.empty());
    }
}

TEST_CASE("a tick with no budget sends nothing, and its events go with the next") {
    LosslessLink link(1);
    State state = sample::state();
    link.history.record(state);
    CHECK(link.sender.pages(link.history, std::vector{sample::event()}, 0, 0).empty());
    state.tick += one_tick;
    link.history.record(state);
    CHECK(page_from(link.decoder, link.sender.pages(link.history, {}, 0).at(0)).events.size() == 1);
}

TEST_CASE("senders that work side by side send what they would have sent in turn") {
    sample::Swarm swarm(600, 60 * one_u);
    std::array<SnapshotHistory, 2> histories;
    std::array<std::vector<BudgetedLink>, 2> links;
    for (std::size_t side = 0; side < 2; ++side) {
        histories[side].begin(sample::catalogue());
        for (const std::size_t ceiling : {600, 600, 50'000, 50'000}) {
            links[side].push_back(link_on({.ceiling = ceiling}));
        }
    }
    for (int t = 0; t < 30; ++t) {
        swarm.step();
        std::array<std::array<std::vector<Bytes>, 4>, 2> pages;
        const auto serve = [&](std::size_t side, std::size_t i) {
            pages[side][i] = links[side][i].serve(histories[side]);
            links[side][i].watch([](const auto&... /*page*/) {});
        };
        histories[0].record(swarm.state);
        histories[1].record(swarm.state);
        std::vector<std::jthread> threads;
        for (std::size_t i = 0; i < 4; ++i) {
            threads.emplace_back(serve, 0, i);
            serve(1, i);
        }
        threads.clear();
        REQUIRE(pages[0] == pages[1]);
    }
}

TEST_CASE("the history keeps past enemies only for blocks, and only as many as its memory holds") {
    sample::Swarm swarm(65'536, 700 * one_u);
    SnapshotHistory history;
    history.begin(sample::catalogue());
    for (int t = 0; t < 26; ++t, swarm.state.tick += one_tick) {
        history.record(swarm.state);
        if (t == 1) {
            CHECK(history.before(one_tick).enemies.empty());
        }
        if (t > 0) {
            history.keep_blocks();
        }
    }
    CHECK(history.block_length().count == SnapshotHistory::most_block_bytes / (65'536 * sizeof(Enemy)));
    CHECK(history.before(history.block_length() - one_tick).enemies.size() == 65'536);
    CHECK(history.before(history.block_length()).enemies.empty());
}

TEST_CASE("the search of a block finds exactly the slots that are in the box") {
    Random random{1};
    for (int round = 0; round < 300; ++round) {
        const auto any_place = [&] { return static_cast<std::uint16_t>(random.below(65536)); };
        const EnemyTransform middle{any_place(), any_place()};
        const int margin = random.below(256);
        BlockCells cells;
        std::uint32_t expected = 0;
        for (std::uint32_t slot = random.below(2); slot < slots_per_block; slot += 1 + random.below(2)) {
            cells.x[slot] = cell_of(any_place());
            cells.y[slot] = cell_of(any_place());
            const bool inside = std::abs(cells.x[slot] - cell_of(middle.x)) <= 7 + margin &&
                                std::abs(cells.y[slot] - cell_of(middle.y)) <= 4 + margin;
            expected |= inside ? bit_of_slot(slot) : 0;
        }
        REQUIRE(CellBox(middle, margin).slots_in(cells) == expected);
    }
}

TEST_CASE("a late page's updates count for the slots of which nothing newer is known") {
    const auto update = [](std::uint32_t slot, std::uint32_t id) {
        return EnemyUpdate{{slot, {}, {.actor_id = ActorId{id}}},
                           id == 0 ? UpdateKind::gone : UpdateKind::exact};
    };
    SnapshotReceiver receiver = receiver_for();
    const auto apply = [&](std::int32_t tick, std::uint32_t blocks, std::vector<EnemyUpdate> updates) {
        REQUIRE(*receiver.receive(
            {.epoch = 3, .tick = {tick}, .block_count = blocks, .updates = std::move(updates)}));
        receiver.advance_to({tick});
    };
    apply(5, 2, {update(9, 1), update(4, 2), update(2, 3), update(40, 4)});
    apply(9, 1, {update(4, 0), update(9, 5)});
    apply(7, 2, {update(4, 2), update(9, 1), update(2, 0), update(7, 6), update(40, 4)});
    CHECK(receiver.state().enemies == std::vector{update(7, 6).enemy, update(9, 5).enemy});
    CHECK(receiver.state().tick == Ticks{9});
}

TEST_CASE(
    "an update of a slot beyond the last block, or of an archetype that the catalogue lacks, is refused") {
    const auto page_with = [](const Enemy& enemy) {
        packed::BitWriter bits;
        code_header(bits, {.part = packed::near_part, .count = 1});
        bits.number(0, 0);
        std::vector<packed::NearEntry> entries;
        write_near(bits, {}, {}, std::vector<packed::NearNews>{{enemy.slot, &enemy}}, 100, entries);
        Builder builder;
        return finish_page(builder, {.epoch = 3, .block_count = 1},
                           {.packed = {bits.bytes().begin(), bits.bytes().end()}});
    };
    Decoder decoder = decoder_for();
    CHECK(page_from(decoder, page_with({31})).updates.size() == 1);
    CHECK(skerry::test::contains(error_of(decoder.decode(page_with({32}))), "beyond the last block"));
    const Page stranger = page_from(decoder, page_with({0, {}, {.archetype = world::Archetype{9}}}));
    CHECK(skerry::test::contains(error_of(receiver_for().receive(stranger)), "an archetype"));
}

} // namespace
} // namespace skerry::replica::test
