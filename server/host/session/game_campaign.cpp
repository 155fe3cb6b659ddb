#include "server/host/session/game.hpp"

#include "server/host/telemetry/log.hpp"
#include "server/record/board.hpp"

// The members of Game that tie the campaign to identities, to the save and to the board.

namespace skerry::host {
namespace {

PlayerRecords::WallTime wall_time() {
    return std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
}

} // namespace

void Game::begin_campaign(Storage* storage) {
    records_.release_lapsed(loaded_.setup.cycle, wall_time());
    if (storage != nullptr) {
        save_queue_.emplace(*storage, loaded_.saved, loaded_.setup.difficulty);
    }
    board_feed_.publish(whole_board());
}

void Game::request(net::PeerId peer, Client& client, const world::Request& request, core::Time now) {
    const bool is_ping = request.kind == world::RequestKind::ping;
    if (request.kind == world::RequestKind::none) {
        return;
    }
    if ((is_ping ? client.ping_limit : client.request_limit).allows(now)) {
        party_.queue(sim::Ask{client.seat, request});
    } else if (client.limit_notice_limit.allows(now)) {
        party_.notify(peer, is_ping ? "Not sent: pings are limited to one a second."
                                    : "Not done: choices are limited to five a second.");
    }
}

void Game::release_share(const net::PublicKey& identity) {
    records_.release(identity);
    shares_changed_ = true;
    save_now();
}

void Game::release_absent_shares() {
    for (const auto& [identity, record] : records_.all()) {
        if (!records_.is_present(identity)) {
            records_.release(identity);
        }
    }
    shares_changed_ = true;
    save_now();
}

void Game::save_now() {
    if (save_queue_) {
        save_queue_->save_now(records_);
    }
}

void Game::complete_commands() {
    for (sim::Command& command : input_.commands) {
        // The seat may have been given up again since its Join was queued.
        if (auto* const join = std::get_if<sim::Join>(&command);
            join != nullptr && party_.seats().is_taken(join->seat)) {
            records_.restore(*join);
        }
    }
    // It goes first, because it must hold for whatever is proposed on this tick.
    if (std::exchange(shares_changed_, false) || changes_roster(input_.commands)) {
        if (const std::int64_t kept = records_.kept_back(); kept != std::exchange(kept_back_, kept)) {
            input_.commands.insert(input_.commands.begin(), sim::KeepBack{kept});
        }
    }
}

void Game::follow_campaign() {
    const PlayerRecords::WallTime now = wall_time();
    std::string buyer;
    for (const world::Event& event : events_) {
        if (event.type == world::EventType::banked || event.type == world::EventType::rewarded) {
            records_.credit(static_cast<Seat>(event.detail), event.amount);
        } else if (event.type == world::EventType::bought) {
            records_.charge(event.amount);
            buyer = name_of_character(event.source);
        } else if (event.type == world::EventType::docked) {
            summary_ = record::board_of(*world_).summary.value_or(world::Summary{});
            summary_->rows = records_.close_docking(*world_);
            records_.release_lapsed(state_->docking.cycle, now);
        }
    }
    records_.follow(*world_, state_->docking.cycle, now);
    shares_changed_ = records_.has_urgent_changes();
    if (save_queue_) {
        save_queue_->record({*world_, events_, catalogue_, party_.seats(), summary_, buyer}, records_);
    }
}

std::vector<Bytes> Game::show_campaign() {
    bool due = board_feed_.is_due(*world_, input_, events_);
    if (save_queue_) {
        due = save_queue_->show_only_saved(state_->docking, events_, catalogue_) || due;
    }
    announce_purchases();
    for (const sim::Notice& notice : sim::notices_of(*world_)) {
        if (const std::optional<net::PeerId> peer = party_.peer_in(notice.to)) {
            party_.notify(*peer, record::words_for(*world_, notice, party_.seats().names()));
        }
    }
    std::vector<Bytes> messages = due ? board_feed_.publish(whole_board()) : std::vector<Bytes>{};
    party_.tell_board(board(), messages);
    return messages;
}

void Game::announce_purchases() {
    std::size_t count = 0;
    for (const world::Event& event : events_) {
        if (event.type == world::EventType::bought) {
            const world::PurchaseEntry& purchase = catalogue_.purchases.at(event.detail);
            const std::string buyer =
                save_queue_ ? save_queue_->buyers().at(count++) : name_of_character(event.source);
            party_.notify_all(fmt::format("{} bought {} for {}.", buyer, purchase.name, event.amount));
            log::info("the party bought {} for {}", purchase.id, event.amount);
        }
    }
}

world::Board Game::whole_board() const {
    world::Board board = record::board_of(*world_);
    board.world_name = world_name_;
    board.summary = summary_;
    if (save_queue_) {
        save_queue_->show_only_saved(board, board_feed_.shown(), catalogue_);
    }
    return board;
}

std::string Game::name_of_character(ActorId character) const {
    const auto player = std::ranges::find(state_->players, character, &replica::Player::actor_id);
    return player == state_->players.end() ? "The party" : party_.seats().name(player->seat);
}

} // namespace skerry::host
