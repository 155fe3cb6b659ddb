#include "server/host/game.hpp"

#include "server/host/log.hpp"
#include "server/record/replicate.hpp"
#include "shared/net/text.hpp"
#include "shared/replica/catalogue_codec.hpp"

#include <algorithm>

namespace skerry::host {
namespace {

net::Bytes notice(std::string_view text) {
    return replica::encode(replica::Chat{.text = net::plain_text(text, net::max_chat_length)});
}

void log_data_warnings(const content::Problems& warnings) {
    constexpr std::string_view label = ": warning"; // The log has its own.
    for (const content::Problem& warning : warnings) {
        std::string line = warning.text();
        log::write(log::Level::warning, line.erase(std::min(line.find(label), line.size()), label.size()));
    }
}

/// The first problem, unless it shows where on the host's disk the data is.
std::string for_players(const std::string& problems) {
    const std::string first = problems.substr(0, problems.find('\n'));
    const bool has_full_path = first.starts_with('/') || first.find(" /") != std::string::npos;
    return has_full_path ? "the host's log says why." : first;
}

Result<replica::ClientMessage, net::Ending> vetted(Client& client, net::ByteView message, net::Time now) {
    if (message.size() > max_client_message) {
        return net::Ending{net::EndReason::over_limit, fmt::format("a message of {} bytes; the most is {}",
                                                                   message.size(), max_client_message)};
    }
    if (!client.message_limit.allows(now)) {
        return net::Ending{net::EndReason::over_limit, "too many messages a second"};
    }
    if (message.empty()) {
        return replica::ClientMessage{};
    }
    const auto decoded = replica::decode_client_message(message);
    if (!decoded) {
        return net::Ending{net::EndReason::bad_message, decoded.error().message};
    }
    return *decoded;
}

} // namespace

Game::Game(Stage stage, const Settings& settings, Storage* storage, Outbox& outbox)
    : stage_(std::move(stage)), outbox_(&outbox), party_(settings.max_players, stage_, outbox),
      keeps_chat_(settings.record_chat), world_(sim::make_world(stage_.content, stage_.setup)) {
    log_data_warnings(stage_.warnings);
    record::replicate(*world_, state_);
    publish_catalogue();
    log::info("hosting {} on {}: seed {}, cycle {}, bank {}", catalogue_.land_id,
              name_of(catalogue_.difficulty), stage_.setup.seed, stage_.setup.cycle, stage_.setup.bank);
    if (storage != nullptr) {
        save_queue_.emplace(*storage);
    }
    if (!settings.no_capture) {
        recording_.emplace(settings, record::frame_of(*world_, {}, state_, {}),
                           [](const std::string& warning) { log::write(log::Level::warning, warning); });
    }
}

std::optional<net::Ending> Game::admit(net::PeerId peer, const net::PublicKey& identity,
                                       const std::string& name) {
    if (auto refusal = party_.admit(peer, identity, name)) {
        return refusal;
    }
    for (const net::Bytes& piece : catalogue_messages_) {
        party_.tell(peer, piece);
    }
    if (keeps_chat_) {
        outbox_->send(peer, net::Channel::reliable, notice("The host keeps a record of this game's chat."));
    }
    return std::nullopt;
}

void Game::receive(net::PeerId peer, net::ByteView message, net::Time now) {
    Client& client = party_.hear(peer);
    if (const auto decoded = vetted(client, message, now)) {
        answer(peer, client, *decoded, now);
    } else {
        log::warning("{} is refused: {}", party_.describe(client.seat), decoded.error().detail);
        party_.refuse(peer, decoded.error());
    }
}

void Game::answer(net::PeerId peer, Client& client, const replica::ClientMessage& message, net::Time now) {
    if (const auto* const inputs = std::get_if<replica::Inputs>(&message)) {
        if (client.input_limit.allows(now)) {
            client.take(*inputs);
        }
    } else if (const auto* const say = std::get_if<replica::Say>(&message)) {
        chat(peer, client, say->text, now);
    } else if (const auto* const inspect = std::get_if<replica::Inspect>(&message)) {
        const auto inspection =
            client.inspect_limit.allows(now) ? record::inspect(*world_, inspect->enemy) : std::nullopt;
        if (inspection) {
            outbox_->send(peer, net::Channel::reliable, replica::encode(*inspection));
        }
    }
}

void Game::chat(net::PeerId peer, Client& client, const std::string& text, net::Time now) {
    if (text.empty()) {
        return;
    }
    if (client.chat_limit.allows(now)) {
        pass_on({client.seat, party_.seats().name(client.seat), text});
    } else if (client.chat_notice_limit.allows(now)) {
        outbox_->send(peer, net::Channel::reliable,
                      notice("Not sent: chat is limited to one line a second."));
    }
}

void Game::say(std::string_view text) {
    pass_on({.text = net::plain_text(text, net::max_chat_length)});
}

void Game::pass_on(const replica::Chat& line) {
    party_.tell_all(replica::encode(line));
    if (!keeps_chat_) {
        return;
    }
    log::info("{} says: {}", line.seat ? party_.describe(*line.seat) : "the host", line.text);
    if (recording_) {
        recording_->chat(line);
    }
}

std::size_t Game::living_enemies() const {
    return std::ranges::count_if(state_.enemies,
                                 [](const replica::Enemy& enemy) { return enemy.net.health > 0; });
}

void Game::reload(const Result<Stage>& stage) {
    if (!stage) {
        const std::string& problems = stage.error().message;
        log::write_lines(log::Level::warning, problems + "\nthe reload failed; the old data stays");
        party_.tell_all(notice("Reload failed: " + for_players(problems)));
        return;
    }
    stage_ = *stage;
    input_.commands.emplace_back(sim::Reload{stage_.content});
    // A changed map waits for the next docking, which an arena would never have.
    const content::Land& land = sim::land_for(*stage_.content, stage_.setup.land, state_.docking.cycle);
    if (!land.departs && land.map != catalogue_.map) {
        input_.commands.emplace_back(sim::Depart{});
    }
    log_data_warnings(stage_.warnings);
    log::info("reloaded the data");
    party_.tell_all(notice("Reloaded the data."));
}

void Game::tick() {
    if (paused()) {
        return;
    }
    party_.contribute(input_);
    const std::span<const world::Event> events = sim::step(*world_, input_);
    events_.assign(events.begin(), events.end());

    const std::uint32_t cycle_before = state_.docking.cycle;
    record::replicate(*world_, state_);
    if (recording_) {
        recording_->tick(record::frame_of(*world_, input_, state_, events_), party_.seats());
    }
    if (save_queue_) {
        save_queue_->enter(events_, catalogue_.land_id, party_.seats());
        save_queue_->show_only_saved(state_.docking, events_);
    }
    input_.commands.clear();
    input_.inputs.clear();
    if (state_.epoch != catalogue_.epoch) {
        publish_catalogue();
        if (state_.docking.cycle != cycle_before) {
            log::info("{} docked: cycle {}, bank {}", catalogue_.land_id, state_.docking.cycle,
                      state_.docking.bank);
        }
    }
    history_.record(state_);
    party_.send_snapshots(history_, events_);
}

void Game::finish_recording() {
    if (recording_) {
        recording_->finish();
    }
}

void Game::publish_catalogue() {
    catalogue_ = record::catalogue_of(*world_);
    history_.begin(catalogue_);
    catalogue_messages_ = replica::catalogue_messages(catalogue_);
    for (const net::Bytes& piece : catalogue_messages_) {
        party_.tell_all(piece);
    }
}

} // namespace skerry::host
