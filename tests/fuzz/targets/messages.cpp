#include "client/link/session.hpp"
#include "shared/replica/catalogue/codec.hpp"
#include "tests/fuzz/targets/small_game.hpp"
#include "tests/fuzz/targets/target.hpp"
#include "tests/replica/board_samples.hpp"

// The input is a list of decrypted messages, one for each tick. Its first piece says who sent them: a
// client's go to a real game, and a server's go to a real session, which interpolates and predicts from them.

namespace skerry::fuzz {
namespace {

constexpr std::uint8_t from_a_client = 'c';
constexpr std::uint8_t from_a_server = 's';

bool serve(std::span<const ByteView> messages) {
    SmallGame small;
    for (const ByteView message : messages) {
        for (const net::Message& answer : small.tick(message)) {
            SKERRY_ASSERT(replica::decode_server_message(answer.bytes));
        }
    }
    return !small.refused();
}

bool watch(std::span<const ByteView> messages) {
    constexpr std::size_t ticks_after = 6;
    link::Session session;
    link::View view;
    for (std::size_t t = 0; t < messages.size() + ticks_after; ++t) {
        std::vector<net::Message> arrived;
        if (t < messages.size()) {
            arrived.push_back({.bytes = {messages[t].begin(), messages[t].end()}});
        }
        const link::Time now{static_cast<double>(t) / core::ticks_per_second};
        for (const net::Message& answer :
             session.update(now, {.move_x = 127, .move_y = 50, .dodge = t % 8 == 0}, arrived, view)) {
            SKERRY_ASSERT(replica::decode_client_message(answer.bytes));
        }
        for (const link::Enemy& enemy : view.enemies) {
            SKERRY_ASSERT(view.archetype(enemy).model < view.catalogue->models.size());
        }
        for (const world::PurchaseId purchase : view.board.owned) {
            SKERRY_ASSERT(purchase < view.catalogue->purchases.size());
        }
    }
    return view.status == link::Status::playing && view.net_stats.bad_messages == 0;
}

bool run_messages(ByteView input) {
    const std::vector<ByteView> pieces = pieces_of(input);
    const std::span messages = std::span(pieces).subspan(1);
    return !pieces[0].empty() && pieces[0][0] == from_a_client ? serve(messages) : watch(messages);
}

std::vector<Bytes> messages_seeds() {
    SmallGame small;
    Conversation said = play(small, Ticks{20});
    said.from_client.insert(said.from_client.begin(), Bytes{from_a_client});
    std::vector<Bytes> played{{from_a_server}};
    for (const net::Message& message : said.from_server) {
        played.push_back(message.bytes);
    }
    namespace sample = replica::sample;
    const Bytes page =
        replica::SnapshotSender(Seat{2}).pages(sample::state(), std::vector{sample::event()}, 40).at(0);
    std::vector<Bytes> samples{{from_a_server},
                               encode(sample::welcome()),
                               replica::catalogue_messages(sample::campaign_catalogue()).at(0),
                               replica::compressed_catalogue_messages(sample::campaign_catalogue()).at(0),
                               encode(sample::roster()),
                               encode(sample::chat()),
                               encode(sample::inspection()),
                               page};
    std::ranges::move(replica::board_messages(sample::board()), std::back_inserter(samples));
    return {joined(said.from_client),
            joined({{from_a_client}, encode(sample::inputs()), replica::encode(sample::request())}),
            joined(played), joined(samples)};
}

} // namespace

const Target messages_target{"messages", run_messages, messages_seeds};

} // namespace skerry::fuzz
