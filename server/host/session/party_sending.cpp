#include "server/host/session/party.hpp"

#include "shared/replica/board/changes.hpp"
#include "shared/text/text.hpp"

#include <algorithm>
#include <utility>

// The members of Party that send to its clients.

namespace skerry::host {
namespace {

SharedMessage notice_message(std::string_view text) {
    return shared(replica::encode(replica::Chat{.text = text::plain_text(text, text::max_chat_length)}));
}

CatalogueMessages::Form form_for(const Abilities& abilities, bool has_previous) {
    if (abilities.takes_patches && has_previous) {
        return CatalogueMessages::Form::patch;
    }
    return abilities.takes_zstd ? CatalogueMessages::Form::compressed : CatalogueMessages::Form::plain;
}

} // namespace

void Party::send(const replica::SnapshotHistory& history, std::span<const world::Event> events,
                 const core::Crew& crew) {
    uplink_.begin_tick();
    std::array<std::pair<net::PeerId, Client*>, core::max_seats> hearers{};
    std::size_t count = 0;
    for (auto& [peer, client] : clients_) {
        // A newcomer's first picture would be made of pages that the catalogue had left no room in.
        const bool is_loading =
            client.pages_wait > Ticks{} &&
            (client.returns_once_loaded || uplink_.queue_of(peer).holds(Topic::catalogue));
        client.pages_wait = is_loading ? client.pages_wait - one_tick : Ticks{};
        // A silent client is probably gone, and its address may be someone else's by now.
        if (!is_loading && !seats_.is_held(client.seat)) {
            hearers.at(count++) = {peer, &client};
        }
    }
    crew.share(count, [&](std::size_t part, std::size_t /*hand*/) {
        make_pages(hearers[part].first, *hearers[part].second, history, events);
    });
    for (const auto& [peer, client] : std::span(hearers).first(count)) {
        uplink_.send_pages(peer, client->pages);
    }
}

void Party::make_pages(net::PeerId peer, Client& client, const replica::SnapshotHistory& history,
                       std::span<const world::Event> events) const {
    const std::size_t budget = client.congestion.begin_tick(uplink_.page_budget(peer));
    client.pages = client.snapshots.pages(history, events, client.inputs.last_applied(), budget);
    client.congestion.end_tick(client.pages, client.snapshots.held_back());
    // This walks the whole horde, so the seats take turns.
    if ((now_.count + index_of(client.seat)) % core::ticks_per_second == 0) {
        client.staleness = client.snapshots.staleness(history);
    }
}

Delivery Party::delivery() const {
    Delivery delivery;
    for (const auto& [peer, client] : clients_) {
        delivery.rates.push_back({client.seat, uplink_.bytes_a_second(peer)});
        if (!seats_.is_held(client.seat)) {
            delivery.staleness += client.staleness;
        }
    }
    std::ranges::sort(delivery.rates, {}, &Delivery::Rate::seat);
    return delivery;
}

void Party::tell(net::PeerId peer, Topic topic, const SharedMessage& message) {
    const auto found = clients_.find(peer);
    if (found != clients_.end() && uplink_.queue_of(peer).push(topic, message)) {
        found->second.congestion.add_reliable(message->size());
    }
}

void Party::tell_all(Topic topic, const SharedMessage& message) {
    for (const auto& [peer, client] : clients_) {
        tell(peer, topic, message);
    }
}

void Party::tell_catalogue(net::PeerId peer, CatalogueMessages& catalogue) {
    Client& client = clients_.at(peer);
    ReliableQueue& queue = uplink_.queue_of(peer);
    const bool has_previous =
        std::exchange(client.was_told_a_catalogue, true) && !queue.holds(Topic::catalogue);
    queue.drop(Topic::catalogue);
    queue.drop(Topic::board);
    client.needs_whole_board = true;
    for (const SharedMessage& piece : catalogue.pieces(form_for(client.abilities, has_previous))) {
        tell(peer, Topic::catalogue, piece);
    }
}

void Party::tell_catalogue_to_all(CatalogueMessages& catalogue) {
    for (const auto& [peer, client] : clients_) {
        tell_catalogue(peer, catalogue);
    }
}

// Changes can come faster than a client may be sent them. So while it still waits for some it is spared the
// rest, and then gets the board as it is by then.
void Party::tell_board(const world::Board& board, const std::vector<Bytes>& changes) {
    const std::vector<SharedMessage> shared_changes = shared(changes);
    std::vector<SharedMessage> whole;
    for (auto& [peer, client] : clients_) {
        if (uplink_.queue_of(peer).holds(Topic::board)) {
            client.needs_whole_board = client.needs_whole_board || !changes.empty();
            continue;
        }
        if (client.needs_whole_board && whole.empty()) {
            whole = shared(replica::board_messages(board));
        }
        const bool needs_whole = std::exchange(client.needs_whole_board, false);
        for (const SharedMessage& part : needs_whole ? whole : shared_changes) {
            tell(peer, Topic::board, part);
        }
    }
}

void Party::notify(net::PeerId peer, std::string_view text) {
    tell(peer, Topic::chat, notice_message(text));
}

void Party::notify_all(std::string_view text) {
    tell_all(Topic::chat, notice_message(text));
}

void Party::announce(Seat seat, std::string_view what) {
    const SharedMessage message = notice_message(fmt::format("{} {}.", seats_.name(seat), what));
    for (const auto& [peer, client] : clients_) {
        if (client.seat != seat) {
            tell(peer, Topic::chat, message);
        }
    }
}

} // namespace skerry::host
