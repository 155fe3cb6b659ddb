#include "server/host/session/game.hpp"

#include "server/host/telemetry/log.hpp"
#include "server/record/replicate.hpp"
#include "server/sim/report.hpp"
#include "shared/replica/board/changes.hpp"
#include "shared/text/text.hpp"

#include <algorithm>

namespace skerry::host {
namespace {

/// With fewer enemies, the snapshots are made sooner than another thread wakes.
constexpr std::size_t least_horde_to_share = 512;

void log_data_warnings(const document::Problems& warnings) {
    constexpr std::string_view label = ": warning"; // The log adds its own label.
    for (const document::Problem& warning : warnings) {
        std::string line = warning.text();
        log::write(log::Level::warning, line.erase(std::min(line.find(label), line.size()), label.size()));
    }
}

/// Returns the first error for the players' chat, unless it would show a path on the host's disk.
std::string for_players(const std::string& problems) {
    const std::size_t error = problems.find(": error: ");
    const std::size_t start = error == std::string::npos ? 0 : problems.rfind('\n', error) + 1;
    const std::string first = problems.substr(start, problems.find('\n', start) - start);
    const bool has_full_path = first.starts_with('/') || first.find(" /") != std::string::npos;
    return has_full_path ? "the host's log says why." : first;
}

Result<replica::ClientMessage, net::ConnectionEnd> checked_message(Client& client, ByteView message,
                                                                   core::Time now) {
    if (message.size() > max_client_message) {
        return net::ConnectionEnd{
            net::EndReason::over_limit,
            fmt::format("a message of {} bytes; the most is {}", message.size(), max_client_message)};
    }
    if (!client.message_limit.allows(now)) {
        return net::ConnectionEnd{net::EndReason::over_limit, "too many messages a second"};
    }
    if (message.empty()) {
        return replica::ClientMessage{};
    }
    const auto decoded = replica::decode_client_message(message);
    if (!decoded) {
        return net::ConnectionEnd{net::EndReason::bad_message, decoded.error().message};
    }
    return *decoded;
}

} // namespace

Game::Game(LoadedContent loaded, const Settings& settings, Storage* storage, Outbox& outbox)
    : loaded_(std::move(loaded)), crew_(settings.tick_threads()), party_(settings, loaded_, outbox),
      keeps_chat_(settings.record_chat), world_(sim::make_world(loaded_.content, loaded_.setup)),
      world_name_(loaded_.world_name), records_(loaded_.saved.players, party_.seats()),
      summary_(loaded_.saved.summary) {
    log_data_warnings(loaded_.warnings);
    sim::employ(*world_, crew_);
    replicate();
    publish_catalogue();
    log::info("hosting {} on {}: seed {}, cycle {}, bank {}", catalogue_.land_id,
              name_of(catalogue_.difficulty), loaded_.setup.seed, loaded_.setup.cycle, loaded_.setup.bank);
    begin_campaign(storage);
    if (!settings.no_capture) {
        record::Frame first = record::frame_of(*world_, {}, state_, {});
        first.messages = replica::board_messages(board());
        recording_.emplace(settings, std::move(first),
                           [](const std::string& warning) { log::write(log::Level::warning, warning); });
    }
}

std::optional<net::ConnectionEnd> Game::admit(net::PeerId peer, const net::PublicKey& identity,
                                              const std::string& name, const Abilities& abilities) {
    if (auto refusal = abilities.objection_to(*state_)) {
        return refusal;
    }
    if (auto refusal = party_.admit(peer, identity, name, abilities)) {
        return refusal;
    }
    party_.tell_catalogue(peer, catalogue_messages_);
    if (keeps_chat_) {
        party_.notify(peer, "The host keeps a record of this game's chat.");
    }
    return std::nullopt;
}

void Game::receive(net::PeerId peer, ByteView message, core::Time now) {
    Client& client = party_.hear(peer);
    if (const auto decoded = checked_message(client, message, now)) {
        answer(peer, client, *decoded, now);
    } else {
        log::warning("{} is refused: {}", party_.describe(client.seat), decoded.error().detail);
        party_.refuse(peer, decoded.error());
    }
}

void Game::answer(net::PeerId peer, Client& client, const replica::ClientMessage& message, core::Time now) {
    if (const auto* const inputs = std::get_if<replica::Inputs>(&message)) {
        if (client.input_limit.allows(now)) {
            client.take(*inputs);
        }
    } else if (const auto* const say = std::get_if<replica::Say>(&message)) {
        chat(peer, client, say->text, now);
    } else if (const auto* const asked = std::get_if<world::Request>(&message)) {
        request(peer, client, *asked, now);
    } else if (const auto* const inspect = std::get_if<replica::Inspect>(&message)) {
        const auto inspection =
            client.inspect_limit.allows(now) ? record::inspect(*world_, inspect->enemy) : std::nullopt;
        if (inspection) {
            party_.tell(peer, Topic::inspection, shared(replica::encode(*inspection)));
        }
    }
}

void Game::chat(net::PeerId peer, Client& client, const std::string& text, core::Time now) {
    if (text.empty()) {
        return;
    }
    if (client.chat_limit.allows(now)) {
        broadcast_chat({client.seat, party_.seats().name(client.seat), text});
    } else if (client.limit_notice_limit.allows(now)) {
        party_.notify(peer, "Not sent: chat is limited to one line a second.");
    }
}

void Game::say(std::string_view text) {
    broadcast_chat({.text = text::plain_text(text, text::max_chat_length)});
}

void Game::broadcast_chat(const replica::Chat& line) {
    party_.tell_all(Topic::chat, shared(replica::encode(line)));
    if (!keeps_chat_) {
        return;
    }
    log::info("{} says: {}", line.seat ? party_.describe(*line.seat) : "the host", line.text);
    if (recording_) {
        recording_->chat(line);
    }
}

std::size_t Game::living_enemies() const {
    return sim::count_living(*world_);
}

void Game::reload(const Result<LoadedContent>& loaded) {
    if (!loaded) {
        const std::string& problems = loaded.error().message;
        log::write_lines(log::Level::warning, problems + "\nthe reload failed; the old data stays");
        party_.notify_all("Reload failed: " + for_players(problems));
        return;
    }
    loaded_ = *loaded;
    loaded_.world_name = world_name_;
    input_.commands.emplace_back(sim::Reload{loaded_.content});
    // A changed map waits for the next docking, which an arena would never have.
    const content::Land& land = sim::land_for(*loaded_.content, loaded_.setup);
    if (!land.departs && land.map != catalogue_.map) {
        input_.commands.emplace_back(sim::Depart{});
    }
    log_data_warnings(loaded_.warnings);
    log::info("reloaded the data");
    party_.notify_all("Reloaded the data.");
}

void Game::tick() {
    if (paused()) {
        return;
    }
    party_.contribute(input_);
    complete_commands();
    const std::span<const world::Event> events = sim::step(*world_, input_);
    events_.assign(events.begin(), events.end());

    const std::uint32_t cycle_before = state_->docking.cycle;
    replicate();
    // A capture holds the tick as the simulation made it, before anything is held back for the save.
    std::optional<record::Frame> frame;
    if (recording_) {
        frame = record::frame_of(*world_, input_, state_, events_);
    }
    follow_campaign();
    if (state_->epoch != catalogue_.epoch) {
        publish_catalogue();
        if (state_->docking.cycle != cycle_before) {
            log::info("{} docked: cycle {}, bank {}", catalogue_.land_id, state_->docking.cycle,
                      state_->docking.bank);
        }
    }
    std::vector<Bytes> board_changes = show_campaign();
    party_.dismiss_outgrown(*state_);
    const core::Crew& crew = state_->enemies.size() >= least_horde_to_share ? crew_ : core::alone;
    history_.record(*state_, crew);
    party_.send(history_, events_, crew);
    // The recorder's threads are woken last, so that they take no processor from the crew.
    if (frame) {
        frame->messages = std::move(board_changes);
        recording_->tick(std::move(*frame), party_.seats());
    }
    input_.commands.clear();
    input_.inputs.clear();
    if (paused()) {
        save_now();
    }
}

void Game::finish_recording() {
    if (recording_) {
        recording_->finish();
    }
}

// The old state is given up first, so that its storage is used again unless the recorder still reads it.
void Game::replicate() {
    state_.reset();
    state_ = states_.take();
    record::replicate(*world_, *state_);
}

void Game::publish_catalogue() {
    catalogue_ = record::catalogue_of(*world_);
    history_.begin(catalogue_);
    catalogue_messages_.replace_with(catalogue_);
    party_.tell_catalogue_to_all(catalogue_messages_);
}

} // namespace skerry::host
