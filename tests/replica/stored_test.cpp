#include "tests/replica/decoding.hpp"
#include "tests/support/files.hpp"

// The files are never written again: a release that cannot read them has broken protocol version 1.

namespace skerry::replica::test {
namespace {

Bytes stored(const std::string& name) {
    const std::string bytes =
        skerry::test::read_file(skerry::test::source_dir() / "tests/replica/version_1" / (name + ".bin"));
    return {bytes.begin(), bytes.end()};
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

TEST_CASE("a stored version 1 page still rebuilds its state and its event") {
    const auto page = from_server<Page>(stored("page"));
    CHECK(page.applied_input == 40);
    SnapshotReceiver receiver = receiver_for();
    REQUIRE(*receiver.receive(page));
    receiver.advance_to(page.tick);
    CHECK(receiver.state() == sample::state());
    CHECK(receiver.take_events() == std::vector{sample::event()});
}

} // namespace
} // namespace skerry::replica::test
