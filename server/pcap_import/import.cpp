#include "server/pcap_import/import.hpp"

#include "shared/capture/writer.hpp"
#include "shared/net/connection.hpp"
#include "shared/replica/messages/messages.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace skerry::pcap_import {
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
    return static_cast<std::size_t>(
        std::ranges::count_if(traffic.connections, [](const Connection& connection) {
            return connection.sent_proof && !connection.has_keys;
        }));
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

Error why_no_client(const Traffic& traffic) {
    if (without_keys(traffic) > 0 && std::ranges::none_of(traffic.connections, &Connection::has_keys)) {
        return {fmt::format("the keys are missing: the key log has none for the {} in this file. Use the "
                            "--keylog file that the server or this client wrote at the time",
                            counted(without_keys(traffic), "connection"))};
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
        "there is no Skerry handshake or play among its {}{}{}", counted(traffic.summary.frames, "packet"),
        traffic.summary.damage.empty() ? "" : ", after which it is damaged: ", traffic.summary.damage)};
}

std::string list_clients(const Traffic& traffic, const std::vector<Client>& clients) {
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

/// A number takes precedence over a name, so that every client can be chosen whatever the others are called.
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

/// The error says why no client can be read, or lists those that can.
Result<Client> choose_client(const Traffic& traffic, std::string_view wanted) {
    const std::vector<Client> clients = clients_in(traffic);
    if (clients.empty()) {
        return why_no_client(traffic);
    }
    const std::vector<Client> found = matching(clients, wanted);
    if (found.size() != 1) {
        return Error{fmt::format("it has {}{}. {}", counted(found.size(), "client"),
                                 wanted.empty() ? "" : fmt::format(" called \"{}\"", wanted),
                                 list_clients(traffic, clients))};
    }
    // The catalogue fills whole datagrams, so if any datagram was cut, nothing could be shown.
    if (const std::size_t cut = sum_over(traffic, found.front(), &Connection::cut_datagrams); cut > 0) {
        return cut_short(cut);
    }
    return found.front();
}

/// Describes what the file lacks of that client's play, in one sentence for each thing.
std::vector<std::string> warnings(const Traffic& traffic, const Client& client) {
    std::vector<std::string> found;
    if (!traffic.summary.damage.empty()) {
        found.push_back(fmt::format("it is damaged after {}, and the rest is left out: {}",
                                    counted(traffic.summary.frames, "packet"), traffic.summary.damage));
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

Error import_error(const PacketFile& file, const Error& why) {
    const auto* path = std::get_if<std::filesystem::path>(&file);
    return {"cannot import " + (path != nullptr ? path->string() : "the packets") + ": " + why.message};
}

/// Writes one client's messages to a capture, as that client's own `--record` would have.
class ClientRecorder {
public:
    ClientRecorder(capture::Writer& writer, const Client& client)
        : writer_(&writer), client_(&client), current_(client.connections.front()) {}

    void record(std::size_t connection, Timestamp now, const net::Message& message) {
        if (connection < current_ || !std::ranges::binary_search(client_->connections, connection)) {
            return;
        }
        first_ = first_.value_or(now);
        const capture::Time time = now - *first_;
        // A server goes on sending to a connection that its client has given up for a later one.
        const bool given_up = time - last_ >= net::server_silence_limit;
        if (connection == current_ && given_up && connection != client_->connections.back()) {
            return;
        }
        if (std::exchange(current_, connection) != connection) {
            writer_->reconnect(given_up ? last_ + net::server_silence_limit : time);
        }
        last_ = time;
        // Chat is left out, because the other players were not told that they were being recorded.
        if (!replica::decode_chat(message.bytes)) {
            writer_->message(time, message.bytes);
            ++messages;
        }
    }

    std::size_t messages = 0;

private:
    capture::Writer* writer_;
    const Client* client_;
    std::size_t current_;
    std::optional<Timestamp> first_;
    capture::Time last_{};
};

Result<std::size_t> write_capture(const PacketFile& file, const KeyRing& keys, const Client& client,
                                  const Connection& first, const std::filesystem::path& output,
                                  const platform::OutputRules& rules) {
    capture::Header header = capture::new_header(capture::Kind::client);
    header.began = std::chrono::floor<std::chrono::milliseconds>(first.began);
    header.protocol = first.protocol;
    Result<capture::Writer> writer = capture::Writer::create(output, header, rules);
    if (!writer) {
        return writer.error();
    }
    ClientRecorder recorder(*writer, client);
    if (const Result<Traffic> again =
            follow_traffic(file, keys, std::bind_front(&ClientRecorder::record, &recorder));
        !again) {
        return Error{"the packets could not be read a second time: " + again.error().message};
    }
    if (const Result<Done> finished = writer->finish(); !finished) {
        return finished.error();
    }
    return recorder.messages;
}

} // namespace

// The file is read twice, first only to see who is in it, so that no messages need be kept in memory.
Result<Imported> import_client(const PacketFile& file, const KeyRing& keys, std::string_view wanted,
                               const std::filesystem::path& output, const platform::OutputRules& rules) {
    const Result<Traffic> traffic = follow_traffic(file, keys);
    const Result<Client> client = traffic ? choose_client(*traffic, wanted) : traffic.error();
    if (!client) {
        return import_error(file, client.error());
    }
    const Connection& first = traffic->connections[client->connections.front()];
    const Result<std::size_t> messages = write_capture(file, keys, *client, first, output, rules);
    if (!messages) {
        return messages.error();
    }
    return Imported{*client, *messages, warnings(*traffic, *client)};
}

} // namespace skerry::pcap_import
