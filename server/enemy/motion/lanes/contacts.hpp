// `world::Mover`, for one stride among enemies on open floor. Only lanes.cpp includes this.

namespace skerry::enemy::motion::HWY_NAMESPACE {

/// How far each lane got, and the number of the contact that stopped it, or -1.
struct Advance {
    Lanes got;
    Lanes stop;
};

/// The bodies that a block's movers might touch, as each lane sees them. A lane measures along the axis on
/// which it goes first, and across that, so that all can go the same way whichever axis that is.
class Contacts {
public:
    enum Field : std::uint8_t {
        along,
        across,
        half_sizes, ///< Its own added to the other's. It is 0 in the other's own lane.
        width,      ///< The other is in the way if it is less than this far to one side.
        fields,
    };

    /// A lane holds the number of a contact.
    static constexpr std::size_t most = INT16_MAX;

    HWY_INLINE Contacts(const Job& job, const Block& block, std::span<const Rank> others, Mask leads_on_y)
        : overlapped_(hn::FirstN(d16, 0)), others_(others) {
        std::vector<std::int16_t>& storage = job.hand.contacts;
        storage.resize(std::max(storage.size(), others.size() * fields * lane_count));
        values_ = storage.data();
        const Lanes half_size = load(job.ranks.half_size, block.first);
        // A vector's store may alias anything, so these would otherwise be read again after each.
        const std::int16_t* const xs = job.ranks.x.data();
        const std::int16_t* const ys = job.ranks.y.data();
        const std::int16_t* const sizes_of = job.ranks.half_size.data();
        for (std::size_t n = 0; n < others.size(); ++n) {
            const Rank other = others[n];
            const Lanes x = capped(hn::Sub(hn::Set(d16, xs[other]), block.at.x));
            const Lanes y = capped(hn::Sub(hn::Set(d16, ys[other]), block.at.y));
            const Lanes sizes =
                hn::And(hn::Add(half_size, hn::Set(d16, sizes_of[other])), all_but(block.lane_of(other)));
            const Mask overlaps = hn::Lt(larger_part(x, y), sizes);
            overlapped_ = hn::Or(overlapped_, overlaps);
            put(n, along, either(leads_on_y, y, x));
            put(n, across, either(leads_on_y, x, y));
            put(n, half_sizes, sizes);
            // One that it overlaps at the start bars that direction for the whole of the move.
            put(n, width, either(overlaps, every(INT16_MAX), sizes));
        }
    }

    std::span<const Rank> others() const { return others_; }
    HWY_INLINE Mask overlapped() const { return overlapped_; }
    HWY_INLINE Lanes get(std::size_t n, Field field) const { return hn::LoadU(d16, place(n, field)); }
    std::int16_t get(std::size_t n, Field field, std::uint32_t lane) const { return place(n, field)[lane]; }

    /// Goes up to `amount` on one axis, having gone by `shift` on the other.
    HWY_INLINE Advance advance(Field axis, Lanes amount, Lanes shift) const {
        const Lanes way = way_of(amount);
        Lanes least = hn::Abs(amount);
        Lanes stop = every(-1);
        Lanes number = zero();
        for (std::size_t n = 0; n < others_.size(); ++n) {
            const Lanes ahead = hn::Mul(get(n, axis), way);
            const Lanes beside = hn::Abs(hn::Sub(get(n, axis == along ? across : along), shift));
            const Mask in_the_way = hn::And(hn::Gt(ahead, zero()), hn::Lt(beside, get(n, width)));
            const Lanes room = hn::Max(hn::Sub(ahead, get(n, half_sizes)),
                                       hn::IfThenZeroElse(in_the_way, every(world::longest_stride)));
            // The numbers rise, so the greater is that of the latest to leave less room.
            stop = hn::Max(stop, hn::Or(number, hn::VecFromMask(d16, hn::Not(hn::Lt(room, least)))));
            least = hn::Min(least, room);
            number = hn::Add(number, every(1));
        }
        return {hn::Mul(least, way), stop};
    }

private:
    /// A body that is near one lane may be 32 u from another, where the next sum would wrap round.
    HWY_INLINE static Lanes capped(Lanes offset) {
        constexpr Length far_off = 16 * one_u;
        return hn::Min(hn::Max(offset, every(-far_off)), every(far_off));
    }
    std::int16_t* place(std::size_t n, Field field) const {
        return values_ + (n * fields + field) * lane_count;
    }
    HWY_INLINE void put(std::size_t n, Field field, Lanes value) const {
        hn::StoreU(value, d16, place(n, field));
    }

    Mask overlapped_;
    std::span<const Rank> others_;
    std::int16_t* values_ = nullptr;
};

} // namespace skerry::enemy::motion::HWY_NAMESPACE
