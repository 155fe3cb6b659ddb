#include "server/packets/import.hpp"

#include "shared/capture/writer.hpp"
#include "shared/net/connection.hpp"
#include "shared/replica/messages.hpp"

#include <algorithm>
#include <utility>

namespace skerry::packets {
namespace {

Error unfit(const PacketFile& file, const Error& why) {
    const auto* path = std::get_if<std::filesystem::path>(&file);
    return {"cannot import " + (path != nullptr ? path->string() : "the packets") + ": " + why.message};
}

/// Writes down one client's messages as its own recording would have.
class Scribe {
public:
    Scribe(capture::Writer& writer, const Client& client)
        : writer_(&writer), client_(&client), current_(client.connections.front()) {}

    void hear(std::size_t connection, Moment now, const net::Message& message) {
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
        // Friends are not told that they are being recorded.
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
    std::optional<Moment> first_;
    capture::Time last_{};
};

Result<std::size_t> transcribe(const PacketFile& file, const KeyRing& keys, const Client& client,
                               const Connection& first, const std::filesystem::path& output,
                               const core::OutputRules& rules) {
    capture::Header header = capture::new_header(capture::Kind::client);
    header.began = std::chrono::floor<std::chrono::milliseconds>(first.began);
    header.protocol = first.protocol;
    Result<capture::Writer> writer = capture::Writer::create(output, header, rules);
    if (!writer) {
        return writer.error();
    }
    Scribe scribe(*writer, client);
    if (const Result<Traffic> again = follow_traffic(file, keys, std::bind_front(&Scribe::hear, &scribe));
        !again) {
        return Error{"the packets could not be read a second time: " + again.error().message};
    }
    if (const Result<Done> finished = writer->finish(); !finished) {
        return finished.error();
    }
    return scribe.messages;
}

} // namespace

// The file is read twice, once to see who is in it, so that no message need be kept in memory.
Result<Imported> import_client(const PacketFile& file, const KeyRing& keys, std::string_view wanted,
                               const std::filesystem::path& output, const core::OutputRules& rules) {
    const Result<Traffic> traffic = follow_traffic(file, keys);
    const Result<Client> client = traffic ? choose_client(*traffic, wanted) : traffic.error();
    if (!client) {
        return unfit(file, client.error());
    }
    const Connection& first = traffic->connections[client->connections.front()];
    const Result<std::size_t> messages = transcribe(file, keys, *client, first, output, rules);
    if (!messages) {
        return messages.error();
    }
    return Imported{*client, *messages, shortcomings(*traffic, *client)};
}

} // namespace skerry::packets
