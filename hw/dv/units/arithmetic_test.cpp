// Compares each arithmetic unit with this machine's IEEE 754 arithmetic, at the unit's full rate.
// A result must arrive in exactly the unit's latency, and be right or be flagged out of range; the
// flag must be raised for the numbers that the block leaves out, and for no others.
// Usage: arithmetic_test OPERANDS DIVIDER_OPERANDS
#include "Vtercel_fp_add.h"
#include "Vtercel_fp_divide.h"
#include "Vtercel_fp_from_int.h"
#include "Vtercel_fp_to_int.h"
#include "Vtercel_multiply.h"
#include "operands.h"

#include <cfloat>
#include <cinttypes>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <deque>

namespace {

enum class Flag { Never, Always, Either };

struct Expected {
    uint64_t value;
    Flag flag = Flag::Never;
};

struct Pair {
    uint64_t a, b;
};

struct Timing {
    unsigned latency, interval;
};

bool abnormal(uint64_t bits) { return as_double(bits) != 0 && !std::isnormal(as_double(bits)); }

// `vanishes` tells an exact zero from an underflow.
Expected expect_float(Pair in, double result, bool vanishes) {
    if (abnormal(in.a) || abnormal(in.b) ||
        (!std::isnormal(result) && !(vanishes && result == 0))) {
        return {0, Flag::Always};
    }
    // The units detect underflow before rounding, which IEEE 754 allows.
    return {as_bits(result), std::fabs(result) == DBL_MIN ? Flag::Either : Flag::Never};
}

template <class Unit> void tick(Unit &unit) {
    unit.clk_i = 0;
    unit.eval();
    unit.clk_i = 1;
    unit.eval();
}

template <class Unit> void set_valid(Unit &unit, bool valid) {
    if constexpr (requires { unit.valid_i; }) {
        unit.valid_i = valid;
    } else if (!valid) {
        unit.op_i = 0;
    }
}

template <class Unit> bool agrees(const Unit &unit, Expected expected) {
    bool flagged = false;
    if constexpr (requires { unit.out_of_range_o; }) {
        flagged = unit.out_of_range_o;
    }
    const uint64_t value = uint64_t{unit.result_o[1]} << 32 | unit.result_o[0];
    return flagged ? expected.flag != Flag::Never
                   : expected.flag != Flag::Always && value == expected.value;
}

// Every pair of edges, then `count` pairs from `draw`. `issue` sets the unit's other inputs.
template <class Unit, class Draw, class Issue>
bool check(const char *name, Timing timing, uint64_t count, Draw draw, Issue issue) {
    struct InFlight {
        Pair in;
        Expected expected;
        uint64_t due;
        unsigned destination;
    };
    const std::vector<uint64_t> edges = Operands::edges();
    const uint64_t edge_pairs = edges.size() * edges.size(), total = edge_pairs + count;
    Operands operands(count);
    std::deque<InFlight> in_flight;
    uint64_t issued = 0, flagged = 0;

    Unit unit;
    set_valid(unit, false);
    unit.flush_i = 1;
    tick(unit);
    unit.flush_i = 0;

    for (uint64_t cycle = 0; issued < total || !in_flight.empty(); cycle++) {
        const bool due = !in_flight.empty() && in_flight.front().due == cycle;
        if (due != (unit.result_o[2] >> 4 != 0)) {
            std::printf("%s: FAILED, result out of time at cycle %" PRIu64 "\n", name, cycle);
            return false;
        }
        if (due) {
            const InFlight &first = in_flight.front();
            if (!agrees(unit, first.expected) || (unit.result_o[2] & 15) != first.destination) {
                std::printf("%s: FAILED on %016" PRIx64 ", %016" PRIx64 ": %08x%08x for %016" PRIx64
                            "\n",
                            name, first.in.a, first.in.b, unit.result_o[1], unit.result_o[0],
                            first.expected.value);
                return false;
            }
            flagged += first.expected.flag == Flag::Always;
            in_flight.pop_front();
        }

        const bool issuing = issued < total && cycle % timing.interval == 0;
        set_valid(unit, issuing);
        if (issuing) {
            const Pair in = issued < edge_pairs
                                ? Pair{edges[issued / edges.size()], edges[issued % edges.size()]}
                                : draw(operands);
            unit.a_i = in.a;
            if constexpr (requires { unit.b_i; }) {
                unit.b_i = in.b;
            }
            unit.destination_i = issued++ % 16;
            in_flight.push_back(
                {in, issue(unit, in, operands), cycle + timing.latency, unit.destination_i});
        }
        tick(unit);
    }
    std::printf("%-16s %9" PRIu64 " operands agree (%" PRIu64 " rightly flagged)\n", name, total,
                flagged);
    return true;
}

Pair any_two(Operands &operands) { return {operands.number(), operands.number()}; }

// Halving is tested away from the ends of the range, where it is exact.
bool may_halve(double result, Operands &operands) {
    return std::fabs(result) > 4 * DBL_MIN && std::isfinite(result) && operands.below(4) == 0;
}

bool check_adder(uint64_t count) {
    auto draw = [](Operands &operands) {
        const uint64_t a = operands.number();
        switch (operands.below(4)) {
        case 0: return Pair{a, (a ^ 1ULL << 63) + (operands.pattern() >> operands.between(11, 63))};
        case 1: return Pair{a, operands.number()};
        default: return Pair{a, operands.with_exponent(exponent_of(a) + operands.between(-60, 60))};
        }
    };
    return check<Vtercel_fp_add>("add", {2, 1}, count, draw, [](auto &unit, Pair in, auto &random) {
        const double sum = as_double(in.a) + as_double(in.b);
        unit.halve_i = may_halve(sum, random);
        return expect_float(in, unit.halve_i ? sum / 2 : sum, true);
    });
}

bool check_multiplier(uint64_t count) {
    enum { Float = 1, High = 2 };
    auto multiply = [](auto &unit, Pair in, Operands &operands) {
        const double a = as_double(in.a), b = as_double(in.b);
        unit.op_i = Float;
        unit.negate_i = operands.below(2);
        unit.halve_i = may_halve(a * b, operands);
        const double product = (unit.negate_i ? -a : a) * b;
        return expect_float(in, unit.halve_i ? product / 2 : product, a == 0 || b == 0);
    };
    auto patterns = [](Operands &operands) { return Pair{operands.pattern(), operands.pattern()}; };
    auto high = [](auto &unit, Pair in, Operands &) {
        unit.op_i = High;
        return Expected{static_cast<uint64_t>(static_cast<unsigned __int128>(in.a) * in.b >> 64)};
    };
    return check<Vtercel_multiply>("multiply", {3, 2}, count, any_two, multiply) &&
           check<Vtercel_multiply>("multiply high", {3, 2}, count, patterns, high);
}

bool check_divider(uint64_t count) {
    // Products and squares give the quotients and roots that lie nearest a rounding boundary.
    auto multiples = [](Operands &operands) {
        const Pair in = any_two(operands);
        const uint64_t product = as_bits(as_double(in.a) * as_double(in.b));
        return Pair{in.a, operands.below(2) ? in.b : product + operands.between(-1, 1)};
    };
    auto squares = [](Operands &operands) {
        const uint64_t a = operands.number(), square = as_bits(as_double(a) * as_double(a));
        return Pair{operands.below(2) ? a & ~0ULL >> 1 : square + operands.between(-1, 1), 0};
    };
    auto divide = [](auto &unit, Pair in, Operands &) {
        unit.sqrt_i = 0;
        return expect_float(in, as_double(in.b) / as_double(in.a), as_double(in.b) == 0);
    };
    auto root = [](auto &unit, Pair in, Operands &) {
        unit.sqrt_i = 1;
        return expect_float({in.a, 0}, std::sqrt(as_double(in.a)), true);
    };
    return check<Vtercel_fp_divide>("divide", {29, 29}, count, multiples, divide) &&
           check<Vtercel_fp_divide>("square root", {29, 29}, count, squares, root);
}

bool check_conversions(uint64_t count) {
    auto integers = [](Operands &operands) {
        const uint64_t magnitude = operands.pattern() >> operands.below(2) * operands.below(64);
        return Pair{operands.below(2) ? magnitude : 0 - magnitude, 0};
    };
    auto from_int = [](auto &, Pair in, Operands &) {
        return Expected{as_bits(static_cast<double>(static_cast<int64_t>(in.a)))};
    };
    auto near_integers = [](Operands &operands) {
        return Pair{operands.below(8) ? operands.with_exponent(operands.between(955, 1088))
                                      : operands.number(),
                    0};
    };
    auto to_int = [](auto &unit, Pair in, Operands &operands) {
        enum { Trunc, Floor, Nearest, Fixed };
        unit.rounding_i = operands.below(4);
        const bool fixed = unit.rounding_i == Fixed;
        const double a = as_double(in.a) * (fixed ? 0x1p63 : 1);
        if (abnormal(in.a) || std::fabs(a) >= 0x1p63) {
            return Expected{0, Flag::Always};
        }
        const double whole = unit.rounding_i == Floor     ? std::floor(a)
                             : unit.rounding_i == Nearest ? std::nearbyint(a)
                                                          : std::trunc(a);
        return Expected{static_cast<uint64_t>(static_cast<int64_t>(whole)) << (fixed ? 1 : 0)};
    };
    return check<Vtercel_fp_from_int>("from integer", {1, 1}, count, integers, from_int) &&
           check<Vtercel_fp_to_int>("to integer", {1, 1}, count, near_integers, to_int);
}

} // namespace

int main(int argc, char **argv) {
    if (argc != 3) {
        std::fprintf(stderr, "usage: %s OPERANDS DIVIDER_OPERANDS\n", argv[0]);
        return 2;
    }
    const uint64_t count = std::strtoull(argv[1], nullptr, 10);
    return !(check_adder(count) && check_multiplier(count) && check_conversions(count) &&
             check_divider(std::strtoull(argv[2], nullptr, 10)));
}
