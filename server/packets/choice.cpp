#include "server/packets/choice.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace skerry::packets {
namespace {

std::string counted(std::size_t count, std::string_view thing) {
    return fmt::format("{} {}{}", count, thing, count == 1 ? "" : "s");
}

std::size_t sum_over(const Traffic& traffic, const Client& client, std::size_t Connection::* count) {
    std::size_t sum = 0;
    for (const std::size_t index : client.connections) {
        sum += traffic.connections[index].*count;
    }
    return sum;
}

std::size_t without_keys(const Traffic& traffic) {
    return static_cast<std::size_t>(std::ranges::count(traffic.connections, false, &Connection::has_keys));
}

std::vector<Client> clients_in(const Traffic& traffic) {
    std::vector<Client> clients;
    std::map<net::PublicKey, std::size_t> known;
    for (std::size_t index = 0; index < traffic.connections.size(); ++index) {
        const Connection& connection = traffic.connections[index];
        if (connection.messages == 0) {
            continue;
        }
        const std::size_t place = connection.identity
                                      ? known.emplace(*connection.identity, clients.size()).first->second
                                      : clients.size();
        if (place == clients.size()) {
            clients.push_back({connection.name, {}});
        }
        clients[place].connections.push_back(index);
    }
    return clients;
}

Error cut_short(std::size_t datagrams) {
    return {fmt::format("the snap length cut {} short. Capture whole packets: tcpdump -s 0",
                        counted(datagrams, "packet"))};
}

Error why_none(const Traffic& traffic) {
    if (without_keys(traffic) > 0 && without_keys(traffic) == traffic.connections.size()) {
        return {fmt::format("the keys are missing: the key log has none for the {} in this file. Use the "
                            "--keylog file that the server or this client wrote at the time",
                            counted(traffic.connections.size(), "connection"))};
    }
    if (traffic.cut_datagrams > 0) {
        return cut_short(traffic.cut_datagrams);
    }
    if (!traffic.connections.empty()) {
        return {"it has a handshake and no play after it. Either the client was refused, or what the server "
                "sent was not captured"};
    }
    if (traffic.missed_handshake) {
        return {
            "the handshake was missed: play had begun before the first packet. Start capturing before the "
            "client joins, and in both directions"};
    }
    return {fmt::format(
        "there is no Skerry handshake or play among its {}{}{}", counted(traffic.reading.frames, "packet"),
        traffic.reading.damage.empty() ? "" : ", after which it is damaged: ", traffic.reading.damage)};
}

std::string listed(const Traffic& traffic, const std::vector<Client>& clients) {
    std::string list = "Choose with --client NUMBER or --client NAME:";
    for (std::size_t i = 0; i < clients.size(); ++i) {
        const std::vector<std::size_t>& connections = clients[i].connections;
        const std::chrono::duration<double> span =
            traffic.connections[connections.back()].ended - traffic.connections[connections.front()].began;
        list += fmt::format("\n  {}  {}: {:.1f} s, {}", i + 1, clients[i].name, span.count(),
                            counted(connections.size(), "connection"));
    }
    return list;
}

/// A number wins over a name, so that every client can be chosen whatever the others are called.
std::vector<Client> matching(const std::vector<Client>& clients, std::string_view wanted) {
    std::vector<Client> found;
    for (std::size_t i = 0; i < clients.size(); ++i) {
        if (wanted == std::to_string(i + 1)) {
            return {clients[i]};
        }
        if (wanted.empty() || wanted == clients[i].name) {
            found.push_back(clients[i]);
        }
    }
    return found;
}

} // namespace

Result<Client> choose_client(const Traffic& traffic, std::string_view wanted) {
    const std::vector<Client> clients = clients_in(traffic);
    if (clients.empty()) {
        return why_none(traffic);
    }
    const std::vector<Client> found = matching(clients, wanted);
    if (found.size() != 1) {
        return Error{fmt::format("it has {}{}. {}", counted(found.size(), "client"),
                                 wanted.empty() ? "" : fmt::format(" called \"{}\"", wanted),
                                 listed(traffic, clients))};
    }
    // The catalogue fills whole datagrams, so with any cut there is no picture to be had.
    if (const std::size_t cut = sum_over(traffic, found.front(), &Connection::cut_datagrams); cut > 0) {
        return cut_short(cut);
    }
    return found.front();
}

std::vector<std::string> shortcomings(const Traffic& traffic, const Client& client) {
    std::vector<std::string> found;
    if (!traffic.reading.damage.empty()) {
        found.push_back(fmt::format("it is damaged after {}, and the rest is left out: {}",
                                    counted(traffic.reading.frames, "packet"), traffic.reading.damage));
    }
    if (const std::size_t missed = sum_over(traffic, client, &Connection::missed_reliables); missed > 0) {
        found.push_back(
            fmt::format("it lacks {} that the client received, so a catalogue, a roster or a line "
                        "of chat is missing",
                        counted(missed, "reliable packet")));
    }
    if (const std::size_t locked = without_keys(traffic); locked > 0) {
        found.push_back(
            fmt::format("left out, with no keys in the key log: {}", counted(locked, "connection")));
    }
    if (traffic.missed_handshake) {
        found.emplace_back("left out: play whose handshake was missed");
    }
    return found;
}

} // namespace skerry::packets
