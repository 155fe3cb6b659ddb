#include "shared/replica/packed/bits.hpp"
#include "tests/replica/agreement.hpp"
#include "tests/replica/lossless_link.hpp"
#include "tests/replica/residual_samples.hpp"
#include "tests/support/process.hpp"

#include <numeric>

namespace skerry::replica::test {
namespace {

std::size_t total_bytes(const std::vector<Bytes>& pages) {
    return std::transform_reduce(pages.begin(), pages.end(), std::size_t{0}, std::plus{},
                                 [](const Bytes& page) { return page.size(); });
}

std::size_t plain_blocks_in(const std::vector<Bytes>& pages) {
    return std::transform_reduce(pages.begin(), pages.end(), std::size_t{0}, std::plus{},
                                 [](const Bytes& page) { return from_server<Page>(page).blocks.size(); });
}

/// Enemies that each walk a straight line.
State marching(std::uint32_t enemies, std::int32_t t) {
    State state = sample::state();
    state.tick += Ticks{t};
    state.enemies.clear();
    for (std::uint32_t slot = 0; slot < enemies; ++slot) {
        state.enemies.push_back(
            {slot,
             {static_cast<std::uint16_t>(slot + 17 * t / 2), static_cast<std::uint16_t>(7 * slot)},
             {.actor_id = ActorId{slot + 20},
              .archetype = world::Archetype{1},
              .clip = world::ClipId{0},
              .anim_frame = static_cast<std::uint8_t>((slot + t) % 20)}});
    }
    return state;
}

TEST_CASE("each code of bits reads back what was written, at its extremes too") {
    const auto code_all = [](auto& bits) {
        std::vector<std::uint32_t> coded;
        for (const std::uint32_t value : {0U, 1U, 2U, 3U, 23U, 24U, 65535U}) {
            for (const int order : {0, 1, 3, 15}) {
                coded.insert(coded.end(), {bits.number(value, order), bits.rice(value, order)});
            }
        }
        for (const std::uint32_t value : {0U, 1U, 0x8000'0000U, 0x1234'5678U, UINT32_MAX}) {
            coded.insert(coded.end(), {bits.bits(value, 32), code_word(bits, value), code_set(bits, value)});
        }
        return coded;
    };
    packed::BitWriter writer;
    const std::vector<std::uint32_t> written = code_all(writer);
    packed::BitReader reader(writer.bytes());
    CHECK(code_all(reader) == written);
    CHECK((reader.at_end() && !reader.broken()));
    CHECK(written.back() == UINT32_MAX);
}

TEST_CASE("enemies are sent plain until they are acknowledged, and then in under a byte each") {
    LosslessLink link(4);
    for (std::int32_t t = 0; t < 12; ++t) {
        const std::vector<Bytes> pages = link.send(marching(1024, t));
        CHECK(plain_blocks_in(pages) == (t < 4 ? 32 : 0));
        CHECK((t < 8 || total_bytes(pages) < 1024));
    }
}

TEST_CASE("a client that acknowledges nothing is sent nothing packed") {
    LosslessLink link(SIZE_MAX);
    for (std::int32_t t = 0; t < sample::moving_ticks; ++t) {
        for (const Bytes& page : link.send(sample::moving_state(t), sample::moving_events(t))) {
            CHECK(from_server<Page>(page).packed.empty());
        }
    }
}

TEST_CASE("a client of an older release, which knows fewer fields, is sent nothing packed") {
    for (const std::uint16_t known :
         {std::uint16_t{field_count - 1}, field_count, std::uint16_t{field_count + 1}}) {
        LosslessLink link(SIZE_MAX);
        link.send(marching(32, 0));
        const auto inputs = from_client<Inputs>(
            encode(Inputs{.acknowledgements = link.returning.front(), .known_fields = known}));
        link.sender.acknowledge(inputs.acknowledgements, inputs.known_fields);
        CHECK(from_server<Page>(link.send(marching(32, 1)).at(0)).packed.empty() == (known < field_count));
    }
}

TEST_CASE("a change to any one field of any table arrives, both plain and packed") {
    // The link checks that the client ends up with exactly the state that was sent.
    const auto change_each_field = [](auto item_in) {
        fields<std::remove_reference_t<decltype(item_in(std::declval<State&>()))>>.for_each(
            [&](const auto& row) {
                CAPTURE(row.name);
                State changed = sample::state();
                changed.tick += one_tick;
                const auto flip = []<typename Number>(Number& number) {
                    number = static_cast<Number>(static_cast<std::uint32_t>(number) ^ 1U);
                };
                for_each_number(flip, row.in(item_in(changed)));
                if (changed.enemies[0].net.archetype != sample::state().enemies[0].net.archetype) {
                    changed.enemies[0].net.clip = world::ClipId::none; // The other archetype has no clips.
                }
                changed.projectiles[0].technique = world::TechniqueId::none; // The catalogue has only one.
                for (const std::size_t delay : {std::size_t{1}, SIZE_MAX}) {
                    LosslessLink link(delay);
                    link.send(sample::state());
                    link.send(changed);
                }
            });
    };
    change_each_field([](State& state) -> auto& { return state.enemies[0].net; });
    change_each_field([](State& state) -> auto& { return state.players[0]; });
    change_each_field([](State& state) -> auto& { return state.telegraphs[0]; });
    change_each_field([](State& state) -> auto& { return state.projectiles[0]; });
    change_each_field([](State& state) -> auto& { return state.drops[0]; });
}

TEST_CASE("a baseline serves for 63 ticks, and past that the enemies are sent plain") {
    for (const std::size_t delay : {63, 64}) {
        LosslessLink link(delay);
        for (std::int32_t t = 0; t < 80; ++t) {
            CHECK(plain_blocks_in(link.send(marching(32, t))) == (delay == 63 && t >= 63 ? 0 : 1));
        }
    }
}

TEST_CASE("the largest world is packed and rebuilt exactly") {
    LosslessLink link(1);
    for (std::int32_t t = 0; t < 2; ++t) {
        // Every block has enemies, and so is packed, but a full one adds only time.
        State state = marching(max_slots / 8, t);
        for (Enemy& enemy : state.enemies) {
            enemy.slot = 8 * enemy.slot + 7;
        }
        CHECK(plain_blocks_in(link.send(state)) == (t == 0 ? max_blocks : 0));
    }
}

TEST_CASE("clients with the same baselines share one packing") {
    LosslessLink link(1);
    link.send(marching(32, 0));
    link.send(marching(32, 1));
    const auto packing = [&] { return link.history.pack(packed::first_block_part, {one_tick}).bytes.data(); };
    const std::uint8_t* const first = packing();
    CHECK(packing() == first);
}

TEST_CASE("an acknowledgement of what was never sent changes nothing") {
    LosslessLink link(SIZE_MAX);
    link.send(marching(64, 0));
    const Ticks sent = sample::state().tick;
    link.sender.acknowledge(std::vector<Acknowledgement>{{sent + one_tick, 0, 65535},
                                                         {sent - one_tick, 0, 65535},
                                                         {{0}, 0, 9},
                                                         {{2'000'000'000}, 0, 9},
                                                         {sent, 65535, 65535}});
    CHECK(plain_blocks_in(link.send(marching(64, 1))) == 2);
}

TEST_CASE("one acknowledgement speaks for a page of scattered blocks, and only for those that were sent") {
    LosslessLink link(1);
    for (std::int32_t t = 0; t < 100; ++t) {
        const State state = marching(8192, t);
        link.history.record(state);
        const std::vector<Bytes> pages =
            link.sender.pages(link.history, {}, 0, t == 0 ? SnapshotSender::unlimited : 2000);
        for (const Bytes& bytes : pages) {
            REQUIRE(agrees(page_from(link.decoder, bytes), state));
        }
        const std::vector<Acknowledgement> acknowledgements = link.decoder.take_acknowledgements();
        link.sender.acknowledge(acknowledgements);
        if (t > 0) {
            CHECK(link.sender.held_back());
            CHECK(std::ranges::count(acknowledgements, state.tick, &Acknowledgement::tick) <=
                  std::ssize(pages) + 2);
        }
    }
}

TEST_CASE("a receipt counts the pages that have arrived, and reaches the server as it was") {
    LosslessLink link(1);
    CHECK_FALSE(link.decoder.receipt());
    const std::size_t first = link.send(marching(100, 0)).size();
    const auto count = static_cast<std::uint32_t>(first + link.send(marching(100, 1)).size());
    CHECK((link.decoder.receipt() == Receipt{count, count, 2}));
    const Inputs inputs{.receipt = link.decoder.receipt()};
    CHECK((from_client<Inputs>(encode(inputs)) == inputs));
}

TEST_CASE("a page whose baselines were never received says nothing of their parts") {
    LosslessLink link(1);
    link.send(marching(32, 0));
    Decoder latecomer = decoder_for();
    const Page page = page_from(latecomer, link.send(marching(32, 1)).at(0));
    CHECK((page.blocks.empty() && !page.players && page.docking));
    CHECK(latecomer.take_acknowledgements().empty());
}

TEST_CASE("nothing of an epoch is acknowledged before its catalogue has come") {
    Decoder decoder;
    CHECK(page_from(decoder, page_of(sample::state())).blocks.size() == 2);
    CHECK(decoder.take_acknowledgements().empty());
}

TEST_CASE("an acknowledgement is given twice") {
    Decoder decoder = decoder_for();
    page_from(decoder, page_of(sample::state()));
    const std::vector<Acknowledgement> all_six_parts{{sample::state().tick, 0, 6}};
    CHECK(decoder.take_acknowledgements() == all_six_parts);
    CHECK(decoder.take_acknowledgements() == all_six_parts);
    CHECK(decoder.take_acknowledgements().empty());
}

TEST_CASE("a packed figure that is unsafe to compute with is refused, and not acknowledged") {
    LosslessLink link(1);
    link.send(marching(1, 0));
    State state = marching(1, 1);
    state.players[0].motion.at.x = INT32_MAX;
    link.sender.acknowledge(link.returning.front());
    link.history.record(state);
    const Bytes page = link.sender.pages(link.history, {}, 0).at(0);
    REQUIRE_FALSE(from_server<Page>(page).players);
    CHECK(skerry::test::contains(error_of(link.decoder.decode(page)), "out of range"));
    for (const Acknowledgement& acknowledgement : link.decoder.take_acknowledgements()) {
        CHECK(acknowledgement.tick < state.tick);
    }
}

TEST_CASE("an enumerator from a later release does not lead the pages that build on it astray") {
    LosslessLink link(1);
    for (std::int32_t t = 0; t < 8; ++t) {
        State state = marching(1, t);
        state.enemies[0].net.phase = t < 4 ? world::Phase{200} : world::Phase::run;
        state.enemies[0].net.statuses.bits = t < 6 ? 0x8001 : 2;
        link.history.record(state);
        const Page page = page_from(link.decoder, link.sender.pages(link.history, {}, 0).at(0));
        link.sender.acknowledge(link.decoder.take_acknowledgements());
        state.enemies[0].net.phase = t < 4 ? world::Phase::guard : world::Phase::run;
        state.enemies[0].net.statuses.bits &= 3;
        CHECK(page.blocks.at(0).items == state.enemies);
    }
}

} // namespace
} // namespace skerry::replica::test
