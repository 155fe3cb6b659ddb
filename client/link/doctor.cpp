#include "client/link/doctor.hpp"

#include "client/link/command_line/arguments.hpp"
#include "shared/core/program.hpp"

#include <algorithm>
#include <iostream>

namespace skerry::link {
namespace {

using net::WayKind;
using Outcome = Finding::Outcome;

Finding finding_for(const net::Way& way, Outcome outcome, std::string detail) {
    return {std::string(name_of(way.kind)), way.address.text(), outcome, std::move(detail)};
}

std::string why_silent(const net::Way& way) {
    const std::string port = "UDP port " + std::to_string(way.address.port);
    switch (way.kind) {
    case WayKind::loopback: return "no answer. This address works only on the host's own machine";
    case WayKind::lan:
        return "no answer. This address works only on the host's own network, and only if the host's "
               "firewall "
               "lets " +
               port + " in";
    case WayKind::internet:
        return "no answer. The host's router or firewall may not pass " + port + " on to the server";
    case WayKind::ipv6:
        return "no answer. The host's router or firewall may not let " + port + " in over IPv6";
    case WayKind::punched:
        return "no answer. One of the two routers cannot be punched through, as is usual on a mobile network";
    case WayKind::relayed: break;
    }
    return "the relay knows the host, but the host did not answer through it";
}

} // namespace

Doctor::Doctor(const net::Invite& invite, net::Transport transport, core::Time now)
    : invite_(invite), transport_(std::move(transport)), finder_(invite, invite.secret, transport_.routes()),
      give_up_at_(now + patience) {}

bool Doctor::poll(core::Time now) {
    transport_.service(now, [&](const net::TransportEvent& event) { handle(event, now); });
    finder_.update();
    while (trials_.size() < finder_.ways().size()) {
        begin_trial(finder_.ways()[trials_.size()]);
    }
    transport_.flush();
    const bool settled =
        !finder_.is_looking_up() && finder_.relay_status() != relay::Status::trying &&
        std::ranges::all_of(trials_, [](const Trial& trial) { return trial.finding.has_value(); });
    return settled || now >= give_up_at_;
}

std::vector<Finding> Doctor::findings() const {
    std::vector<Finding> all;
    for (const net::WayFinder::Lookup& lookup : finder_.lookups()) {
        if (!lookup.found) {
            all.push_back({"name", lookup.endpoint.text(), Outcome::fails,
                           lookup.result.valid()
                               ? "looking the name up took too long"
                               : "the name was not found, or is not one machine's address"});
        }
    }
    for (const Trial& trial : trials_) {
        all.push_back(trial.finding.value_or(finding_for(trial.way, Outcome::fails, why_silent(trial.way))));
    }
    if (const auto status = finder_.relay_status(); status && status != relay::Status::ready) {
        all.push_back({std::string(name_of(WayKind::relayed)), invite_.relay->text(),
                       status == relay::Status::invite_refused ? Outcome::refused : Outcome::fails,
                       std::string(relay::describe(*status))});
    }
    return all;
}

std::string Doctor::verdict() const {
    const std::optional<relay::Status> status = finder_.relay_status();
    if (status == relay::Status::invite_refused) {
        return "The host does not accept this invite. Ask for a new one.";
    }
    if (any(Outcome::works)) {
        return "The server can be reached from here, and Skerry picks the best way by itself. If it still "
               "turns "
               "you away, it may be full or have a newer invite, and joining will say which.";
    }
    if (any(Outcome::refused)) {
        return "A server answers, but this invite cannot join it. Do as its line above says.";
    }
    if (status == relay::Status::not_registered) {
        return "No way works. The server has probably stopped: ask the host to start it, and to send the "
               "invite "
               "again.";
    }
    if (invite_.relay) {
        return "No way works. Check this machine's connection, and that it may send UDP. Then ask the host "
               "whether the server and its relay are running.";
    }
    return "No way works. Ask the host whether the server is running. If it is, and you are not on the same "
           "network, the host must forward its UDP port or name a relay with --relay, and send a new invite.";
}

int Doctor::exit_status() const {
    if (any(Outcome::works) && finder_.relay_status() != relay::Status::invite_refused) {
        return core::exit_status::fine;
    }
    return any(Outcome::refused) ? core::exit_status::refused : core::exit_status::no_answer;
}

void Doctor::begin_trial(const net::Way& way) {
    Trial& trial = trials_.emplace_back(Trial{way});
    // ENet hides why a send failed, so the system is asked with a datagram of the socket layer's own.
    const std::error_code error =
        way.route.is_relayed() ? std::error_code() : transport_.routes().try_sending_to(way.address);
    if (error == std::errc::network_unreachable) {
        conclude(trial, Outcome::fails,
                 std::string("this machine has no ") + (way.address.ip.is_v4() ? "IPv4" : "IPv6") +
                     " route to there");
    } else if (error) {
        conclude(trial, Outcome::fails, "this machine cannot send there: " + error.message());
    } else {
        trial.peer = transport_.connect_by(way.route);
    }
}

void Doctor::handle(const net::TransportEvent& event, core::Time now) {
    const auto trial = std::ranges::find(trials_, event.peer, &Trial::peer);
    if (trial == trials_.end() || trial->finding) {
        return;
    }
    switch (event.kind) {
    case net::TransportEvent::Kind::connected:
        trial->greeted_at = now;
        transport_.send(event.peer, net::Channel::control, trial->handshake.hello());
        break;
    case net::TransportEvent::Kind::received: judge(*trial, event.bytes, now); break;
    case net::TransportEvent::Kind::disconnected:
        conclude(*trial, Outcome::fails, "something answered, but hung up before it said who it is");
        break;
    }
}

void Doctor::judge(Trial& trial, ByteView answer, core::Time now) {
    const auto checked = trial.handshake.answer(answer, invite_.secret, net::Identity::fresh(), "");
    if (const std::optional<net::ConnectionEnd> refusal = net::decode_refusal(answer)) {
        conclude(trial, Outcome::refused, refusal->message());
    } else if (!checked) {
        conclude(trial, Outcome::fails, "something answered, but it is not a Skerry server");
    } else if (invite_.server && invite_.server != checked->server) {
        conclude(trial, Outcome::refused,
                 "a different server is at this address. If no other way works, ask for a new invite");
    } else {
        const auto round_trip = std::chrono::duration_cast<Milliseconds>(now - trial.greeted_at);
        conclude(trial, Outcome::works, std::to_string(round_trip.count()) + " ms");
    }
}

void Doctor::conclude(Trial& trial, Outcome outcome, std::string detail) {
    trial.finding = finding_for(trial.way, outcome, std::move(detail));
    transport_.drop(trial.peer);
}

bool Doctor::any(Outcome outcome) const {
    return std::ranges::count(findings(), outcome, &Finding::outcome) > 0;
}

int run_doctor(const std::string& argument) {
    const Result<std::string> text = invite_argument(argument);
    const Result<net::Invite> invite = text ? read_invite(*text) : text.error();
    if (!invite) {
        std::cerr << invite.error().message << '\n';
        return core::exit_status::bad_input;
    }
    Result<net::Transport> transport = net::Transport::open_client(net::WayFinder::max_ways);
    if (!transport) {
        std::cerr << transport.error().message << '\n';
        return core::exit_status::failed;
    }
    Doctor doctor(*invite, std::move(*transport), Clock::now());
    while (!doctor.poll(Clock::now())) {
        doctor.wait(Milliseconds(10));
    }
    for (const auto& [way, address, outcome, detail] : doctor.findings()) {
        std::cout << way << ' ' << address
                  << (outcome == Outcome::works ? ": works (" + detail + ")" : ": fails: " + detail) << '\n';
    }
    std::cout << '\n' << doctor.verdict() << '\n';
    return doctor.exit_status();
}

} // namespace skerry::link
