#include "shared/replica/board/changes.hpp"
#include "tests/replica/agreement.hpp"
#include "tests/replica/board_samples.hpp"
#include "tests/replica/lossless_link.hpp"
#include "tests/replica/residual_samples.hpp"
#include "tests/replica/swarm.hpp"
#include "tests/support/files.hpp"

// The files are never written again: a release that cannot read them has broken protocol version 1.

namespace skerry::replica::test {
namespace {

Bytes stored(const std::string& name) {
    const std::string bytes =
        skerry::test::read_file(skerry::test::source_dir() / "tests/replica/version_1" / (name + ".bin"));
    return {bytes.begin(), bytes.end()};
}

/// In such a file, each message follows its length as two little-endian bytes.
std::vector<Bytes> stored_messages(const std::string& name) {
    const Bytes file = stored(name);
    std::vector<Bytes> messages;
    for (ByteView left = file; !left.empty(); left = left.subspan(2 + messages.back().size())) {
        const ByteView message = left.subspan(2, left[0] + 256 * left[1]);
        messages.emplace_back(message.begin(), message.end());
    }
    return messages;
}

/// Gives the decoder the stored pages from tick `first` of the moving sample on, and checks each tick.
void check_residual_pages(Decoder& decoder, std::int32_t first) {
    SnapshotReceiver receiver = receiver_for();
    for (const Bytes& bytes : stored_messages("residual_pages")) {
        const Page sent = from_server<Page>(bytes);
        const std::int32_t t = (sent.tick - sample::state().tick).count;
        CHECK(sent.packed.empty() == (t < 3));
        REQUIRE((t < first || *receiver.receive(page_from(decoder, bytes))));
    }
    for (std::int32_t t = first; t < sample::moving_ticks; ++t) {
        CAPTURE(t);
        receiver.advance_to(sample::moving_state(t).tick);
        CHECK(receiver.state() == sample::moving_state(t));
        CHECK(receiver.take_events() == sample::moving_events(t));
    }
}

TEST_CASE("the stored bytes of each version 1 client message still decode") {
    CHECK(from_client<Inputs>(stored("inputs")) == sample::inputs());
    CHECK(from_client<Say>(stored("say")) == sample::say());
    CHECK(from_client<Inspect>(stored("inspect")) == sample::inspect());
}

TEST_CASE("the stored bytes of each version 1 server message still decode") {
    CHECK(from_server<Welcome>(stored("welcome")) == sample::welcome());
    CHECK(from_server<Roster>(stored("roster")) == sample::roster());
    CHECK(from_server<Chat>(stored("chat")) == sample::chat());
    CHECK(from_server<Inspection>(stored("inspection")) == sample::inspection());
}

TEST_CASE("a stored version 1 catalogue still decodes") {
    const auto catalogue = CatalogueAssembler().add(from_server<CataloguePiece>(stored("catalogue_piece")));
    REQUIRE(error_of(catalogue) == "");
    CHECK(*catalogue == sample::catalogue());
}

TEST_CASE("the stored bytes of a request, a shop and a board still decode") {
    CHECK(from_client<world::Request>(stored("request")) == sample::request());
    CHECK(*decode_catalogue(stored("campaign_catalogue")) == sample::campaign_catalogue());
    BoardAssembler assembler;
    for (const Bytes& part : stored_messages("board")) {
        REQUIRE(assembler.add(from_server<BoardPart>(part), sample::campaign_catalogue()));
    }
    CHECK(assembler.board() == sample::board());
}

TEST_CASE("a stored version 1 page still rebuilds its state and its event") {
    const auto page = from_server<Page>(stored("page"));
    CHECK(page.applied_input == 40);
    SnapshotReceiver receiver = receiver_for();
    REQUIRE(*receiver.receive(page));
    receiver.advance_to(page.tick);
    CHECK(receiver.state() == sample::state());
    CHECK(receiver.take_events() == std::vector{sample::event()});
}

TEST_CASE("stored version 1 residuals still rebuild each tick's state and events") {
    Decoder decoder = decoder_for();
    check_residual_pages(decoder, 0);
}

TEST_CASE("a stored version 1 primer still starts a decoder in the middle") {
    Decoder decoder = decoder_for();
    for (const Bytes& message : stored_messages("primer")) {
        CHECK(std::holds_alternative<Unknown>(*decoder.decode(message)));
    }
    check_residual_pages(decoder, 3);
}

TEST_CASE("stored updates still decode to their swarm, from the start and from a primer") {
    constexpr std::int32_t primed_after = 70;
    for (const bool primed : {false, true}) {
        sample::Swarm swarm(300, 150 * one_u);
        swarm.churn = 2;
        Decoder decoder = decoder_for();
        for (const Bytes& message : primed ? stored_messages("update_primer") : std::vector<Bytes>{}) {
            CHECK(std::holds_alternative<Unknown>(*decoder.decode(message)));
        }
        std::array<int, 3> by_kind{};
        for (const Bytes& bytes : stored_messages("update_pages")) {
            const Ticks tick = from_server<Page>(bytes).tick;
            while (swarm.state.tick < tick) {
                swarm.step();
            }
            const bool late = (tick - sample::state().tick).count > primed_after;
            const Page page = late || !primed ? page_from(decoder, bytes) : Page{.epoch = swarm.state.epoch};
            REQUIRE(agrees(page, swarm.state));
            for (const EnemyUpdate& update : page.updates) {
                by_kind[index_of(update.kind)] += late ? 1 : 0;
            }
        }
        CHECK(by_kind == std::array{315, 29, 1});
    }
}

TEST_CASE("the tables have every field of version 1") {
    CHECK(field_count >= sample::version_1_fields);
}

TEST_CASE("stored version 1 acknowledgements still decode") {
    CHECK(from_client<Inputs>(stored("acknowledgements")).acknowledgements ==
          std::vector<Acknowledgement>{{{1002}, 0, 6}, {{1001}, 0, 6}});
}

} // namespace
} // namespace skerry::replica::test
