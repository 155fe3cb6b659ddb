#include "shared/replica/catalogue/codec.hpp"
#include "shared/replica/messages/decoder.hpp"
#include "shared/replica/snapshot/receiver.hpp"
#include "shared/replica/snapshot/sender.hpp"
#include "tests/fuzz/targets/target.hpp"
#include "tests/replica/agreement.hpp"
#include "tests/replica/residual_samples.hpp"

// The input is pages, plain and packed, of the sample catalogue's epoch. Whatever state they make is sent on
// through the codec again, and must come out the same. So the writer is tried on strange states too.

namespace skerry::fuzz {
namespace {

using replica::Page;

const std::shared_ptr<const world::Catalogue>& sample_catalogue() {
    static const auto catalogue = std::make_shared<const world::Catalogue>(replica::sample::catalogue());
    return catalogue;
}

replica::Decoder sample_decoder() {
    static const Bytes catalogue = replica::catalogue_messages(*sample_catalogue()).at(0);
    replica::Decoder decoder;
    SKERRY_ASSERT(decoder.decode(catalogue));
    return decoder;
}

/// A sender, and a decoder that acknowledges at once.
class Echo {
public:
    Echo() { history_.begin(*sample_catalogue()); }

    std::vector<Bytes> send(const replica::State& state, std::span<const world::Event> events) {
        history_.record(state);
        std::vector<Bytes> pages = sender_.pages(history_, events, 0);
        for (const Bytes& page : pages) {
            SKERRY_ASSERT(replica::test::agrees(std::get<Page>(*decoder_.decode(page)), state));
        }
        sender_.acknowledge(decoder_.take_acknowledgements());
        return pages;
    }

private:
    replica::SnapshotHistory history_;
    replica::SnapshotSender sender_{Seat{2}};
    replica::Decoder decoder_ = sample_decoder();
};

bool run_pages(ByteView input) {
    replica::Decoder decoder = sample_decoder();
    replica::SnapshotReceiver receiver(sample_catalogue());
    Echo echo;
    Ticks echo_tick = replica::sample::state().tick;
    bool all_kept = true;
    for (const ByteView bytes : pieces_of(input)) {
        const Result<replica::ServerMessage> message = decoder.decode(bytes);
        const Page* const page = message ? std::get_if<Page>(&*message) : nullptr;
        if (const Result<bool> kept = page != nullptr ? receiver.receive(*page) : false; !kept || !*kept) {
            all_kept = false;
            continue;
        }
        receiver.advance_to(page->tick);
        replica::State state = receiver.state();
        state.tick = echo_tick += one_tick;
        state.docking = {};
        echo.send(state, receiver.take_events());
    }
    return all_kept;
}

std::vector<Bytes> pages_seeds() {
    std::vector<Bytes> seeds;
    std::vector<Bytes> pages;
    Echo echo;
    for (std::int32_t t = 0; t < 8; ++t) {
        std::ranges::move(echo.send(replica::sample::moving_state(t), replica::sample::moving_events(t)),
                          std::back_inserter(pages));
        seeds.push_back(joined(pages));
    }
    return seeds;
}

} // namespace

const Target pages_target{"pages", run_pages, pages_seeds};

} // namespace skerry::fuzz
