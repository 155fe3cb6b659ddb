#include "shared/replica/catalogue/codec.hpp"
#include "shared/replica/messages/decoder.hpp"
#include "shared/replica/snapshot/receiver.hpp"
#include "shared/replica/snapshot/sender.hpp"
#include "tests/fuzz/targets/target.hpp"
#include "tests/replica/agreement.hpp"
#include "tests/replica/residual_samples.hpp"
#include "tests/replica/swarm.hpp"

// The input is pages, plain and packed, with blocks or updates, of the sample catalogue's epoch. Whatever
// state they make is sent on through the codec again, and must come out the same. So the writer is tried on
// strange states too.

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
    explicit Echo(std::size_t budget = replica::SnapshotSender::unlimited) : budget_(budget) {
        history_.begin(*sample_catalogue());
    }

    std::vector<Bytes> send(const replica::State& state, std::span<const world::Event> events) {
        history_.record(state);
        std::vector<Bytes> pages = sender_.pages(history_, events, 0, budget_);
        for (const Bytes& page : pages) {
            SKERRY_ASSERT(replica::test::agrees(std::get<Page>(*decoder_.decode(page)), state));
        }
        sender_.acknowledge(replica::Inputs{.acknowledgements = decoder_.take_acknowledgements()});
        return pages;
    }

    std::vector<Bytes> primer() const { return decoder_.primer(); }

private:
    std::size_t budget_;
    replica::SnapshotHistory history_;
    replica::SnapshotSender sender_{Seat{2}};
    replica::Decoder decoder_ = sample_decoder();
};

/// So few bytes turn even a few dozen enemies into updates.
constexpr std::size_t tight_budget = 60;

bool run_pages(ByteView input) {
    replica::Decoder decoder = sample_decoder();
    replica::SnapshotReceiver receiver(sample_catalogue());
    Echo echo;
    Echo tight_echo(tight_budget);
    Ticks echo_tick = replica::sample::state().tick;
    bool all_kept = true;
    for (const ByteView bytes : pieces_of(input)) {
        const Result<replica::ServerMessage> message = decoder.decode(bytes);
        const Page* const page = message ? std::get_if<Page>(&*message) : nullptr;
        if (message && std::holds_alternative<replica::Unknown>(*message)) {
            continue; // This is what a primer decodes to.
        }
        if (const Result<bool> kept = page != nullptr ? receiver.receive(*page) : false; !kept || !*kept) {
            all_kept = false;
            continue;
        }
        receiver.advance_to(page->tick);
        replica::State state = receiver.state();
        state.tick = echo_tick += one_tick;
        state.docking = {};
        echo.send(state, receiver.take_events());
        tight_echo.send(state, {});
    }
    for (const Bytes& primer : decoder.primer()) {
        SKERRY_ASSERT(primer.size() <= net::max_reliable_message);
    }
    return all_kept;
}

/// Gives near and far parcels from their beginning, and later ones after a primer.
std::vector<Bytes> update_seeds() {
    replica::sample::Swarm swarm(150, 200 * one_u);
    swarm.churn = 2;
    Echo echo(3 * tight_budget);
    const auto play = [&](std::vector<Bytes> pages, int ticks) {
        for (int t = 0; t < ticks; ++t) {
            swarm.step();
            std::ranges::move(echo.send(swarm.state, {}), std::back_inserter(pages));
        }
        return joined(pages);
    };
    return {play({}, 8), play(echo.primer(), 4)};
}

std::vector<Bytes> pages_seeds() {
    std::vector<Bytes> seeds = update_seeds();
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
