#include "shared/replica/board/changes.hpp"
#include "tests/replica/board_samples.hpp"
#include "tests/replica/decoding.hpp"
#include "tests/support/process.hpp"

namespace skerry::replica::test {
namespace {

using skerry::test::contains;

/// Gives the assembler one change, and returns the first error, or "".
std::string follow(BoardAssembler& assembler, const std::vector<Bytes>& messages,
                   const world::Catalogue& catalogue = sample::campaign_catalogue()) {
    for (const Bytes& bytes : messages) {
        CHECK(bytes.size() <= net::max_reliable_message);
        const Result<ServerMessage> message = decode_server_message(bytes);
        const Result<bool> whole =
            message ? assembler.add(std::get<BoardPart>(*message), catalogue) : message.error();
        if (!whole) {
            return whole.error().message;
        }
    }
    return "";
}

std::size_t bytes_in(const std::vector<Bytes>& messages) {
    std::size_t total = 0;
    for (const Bytes& message : messages) {
        total += message.size();
    }
    return total;
}

std::string crabs(std::size_t count) {
    std::string text;
    for (std::size_t i = 0; i < count; ++i) {
        text += "🦀";
    }
    return text;
}

TEST_CASE("a board, a request and a catalogue with a shop decode to what was encoded") {
    BoardAssembler assembler;
    CHECK(follow(assembler, board_messages(sample::board())) == "");
    CHECK(assembler.board() == sample::board());
    CHECK(from_client<world::Request>(encode(sample::request())) == sample::request());
    CHECK(*decode_catalogue(encode(sample::campaign_catalogue())) == sample::campaign_catalogue());
}

TEST_CASE("any change to a board arrives, and shows only once it is whole") {
    world::Board after = sample::board();
    SUBCASE("the standing") {
        after.proposal.reset();
        after.owned.push_back(1);
    }
    SUBCASE("no offers, and so no vote") {
        after.offers.clear();
        after.next_offer.reset();
        after.seats[1].vote.reset();
    }
    SUBCASE("a seat between two others, and a score") {
        after.seats.insert(after.seats.begin() + 1, {.seat = Seat{1}});
        ++after.seats[0].score.kills;
    }
    SUBCASE("a seat is freed") {
        after.seats.erase(after.seats.begin());
    }
    SUBCASE("another summary") {
        after.summary->rows.pop_back();
    }
    SUBCASE("no summary") {
        after.summary.reset();
    }
    BoardAssembler assembler;
    REQUIRE(follow(assembler, board_messages(sample::board())) == "");
    for (const Bytes& message : board_messages(sample::board(), after)) {
        CHECK(assembler.board() == sample::board());
        REQUIRE(follow(assembler, {message}) == "");
    }
    CHECK(assembler.board() == after);
}

TEST_CASE("an unchanged board costs nothing, and a changed score only a few bytes") {
    world::Board after = sample::board();
    CHECK(board_messages(sample::board(), after).empty());
    ++after.seats[1].score.damage;
    CHECK(bytes_in(board_messages(sample::board(), after)) <= 150);
}

TEST_CASE("a board that is past every limit is cut down, and each part fits in a message") {
    const std::string longest = crabs(1000);
    world::Board board = sample::board();
    board.world_name = board.goal = board.twist = board.objective = longest;
    board.owned.assign(10'000, 1);
    board.offers.assign(20, {longest, longest, longest, longest, 5, INT32_MAX, true, true});
    board.summary = {1, longest, std::vector<world::SummaryRow>(500, {longest, {1, 2, 3, 4, INT32_MAX}})};
    board.seats.assign(core::max_seats, board.seats[1]);
    for (std::size_t seat = 0; seat < core::max_seats; ++seat) {
        board.seats[seat].seat = static_cast<Seat>(seat);
        board.seats[seat].loadout.assign(1000, 1);
    }
    BoardAssembler assembler;
    REQUIRE(follow(assembler, board_messages(board)) == "");
    CHECK(assembler.board()->goal == crabs(max_sentence_length));
    CHECK(assembler.board()->offers.size() == max_offers);
    CHECK(assembler.board()->summary->rows.size() == max_summary_rows);
    CHECK(assembler.board()->seats.size() == core::max_seats);
    CHECK(assembler.board()->seats.back().loadout.size() == max_loadout);
}

TEST_CASE("a board with a bad index or figure is refused, and the last good one stays") {
    world::Board board = sample::board();
    SUBCASE("an owned purchase") {
        board.owned = {2};
    }
    SUBCASE("a proposed purchase") {
        board.proposal->purchase = 2;
    }
    SUBCASE("an equipped purchase") {
        board.seats[0].loadout = {2};
    }
    SUBCASE("a technique's form") {
        board.seats[0].techniques = {world::TechniqueId{2}};
    }
    SUBCASE("more forms than techniques") {
        board.seats[0].techniques.resize(2);
    }
    SUBCASE("a vote") {
        board.seats[0].vote = 2;
    }
    SUBCASE("a seat") {
        board.seats[1].seat = Seat{64};
    }
    SUBCASE("a speed") {
        board.seats[0].rules.speed = {INT32_MAX};
    }
    SUBCASE("the next land") {
        board.next_offer = 2;
    }
    SUBCASE("a countdown") {
        board.leaves_at = Ticks{-1};
    }
    BoardAssembler assembler;
    REQUIRE(follow(assembler, board_messages(sample::board())) == "");
    CHECK(contains(follow(assembler, board_messages(board)), "bad "));
    CHECK(assembler.board() == sample::board());
}

TEST_CASE("a board of another epoch, or a change with nothing to change, is ignored") {
    world::Board later = sample::board();
    ++later.prosperity;
    BoardAssembler assembler;
    CHECK(follow(assembler, board_messages(sample::board(), later)) == "");
    ++later.epoch;
    CHECK(follow(assembler, board_messages(later)) == "");
    CHECK_FALSE(assembler.board());
}

TEST_CASE("a change that never ends is refused") {
    std::vector<Bytes> parts(100, encode(BoardPart{.epoch = 3, .more = true}));
    parts.front() = encode(BoardPart{.epoch = 3, .fresh = true, .more = true});
    BoardAssembler assembler;
    CHECK(contains(follow(assembler, parts), "too many parts"));
}

TEST_CASE("a request of a later release's kind asks for nothing, and one far off the map is refused") {
    CHECK(from_client<world::Request>(encode(world::Request{world::RequestKind{200}})).kind ==
          world::RequestKind::none);
    CHECK(contains(error_of(decode_client_message(encode(world::Request{.at = {INT32_MAX, 0}}))), "range"));
}

TEST_CASE("a shop or scenery with a bad index is refused") {
    world::Catalogue catalogue = sample::campaign_catalogue();
    SUBCASE("scenery's model") {
        catalogue.scenery[0].model = 2;
    }
    SUBCASE("a building's model") {
        catalogue.buildings[0].stages = {2};
    }
    SUBCASE("a purchase's building") {
        catalogue.purchases[0].building = 2;
    }
    SUBCASE("a weapon's model") {
        catalogue.purchases[0].rules = world::PlayerRules{.weapon_model = 2};
    }
    SUBCASE("what a purchase needs") {
        catalogue.purchases[0].needs = {2};
    }
    CHECK(contains(error_of(decode_catalogue(encode(catalogue))), "bad catalogue: "));
}

} // namespace
} // namespace skerry::replica::test
