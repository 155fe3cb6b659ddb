#include "server/packets/reliable_stream.hpp"

#include <utility>

namespace skerry::packets {
namespace {

/// Sequence numbers wrap round, so one that is further ahead than this is a copy of an old one.
constexpr std::uint16_t furthest_ahead = 0x7fff;
constexpr std::size_t largest_message = net::max_reliable_message + net::seal_overhead;

} // namespace

std::vector<Bytes> ReliableStream::add(const Command& command) {
    if (static_cast<std::uint16_t>(command.sequence - next_) <= furthest_ahead) {
        waiting_.try_emplace(command.sequence, Piece{{command.bytes.begin(), command.bytes.end()},
                                                     command.offset,
                                                     command.total,
                                                     command.kind == Command::Kind::acknowledgement});
    }
    std::vector<Bytes> complete;
    for (; waiting_.contains(next_); ++next_) {
        join(waiting_.extract(next_).mapped(), complete);
    }
    return complete;
}

// A message's fragments have consecutive sequence numbers, so in order each begins where the last ended.
void ReliableStream::join(const Piece& piece, std::vector<Bytes>& complete) {
    missed_ += piece.missed ? 1 : 0;
    if (piece.offset != partial_.size() || piece.missed) {
        partial_.clear();
    }
    if (piece.offset != partial_.size() || piece.missed || piece.total > largest_message) {
        return;
    }
    partial_.insert(partial_.end(), piece.bytes.begin(), piece.bytes.end());
    if (partial_.size() >= piece.total) {
        complete.push_back(std::exchange(partial_, {}));
    }
}

} // namespace skerry::packets
