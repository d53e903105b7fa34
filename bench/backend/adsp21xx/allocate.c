/* Tells the shared allocator what each instruction clobbers and where each variable would be at hand. It runs
 * twice: pointers that 14 bits can hold try for the index registers, and the rest share the data registers.
 */
#include "bench/backend/adsp21xx/function.h"

/* Costs are in half cycles. A slot on a stack takes one to four cycles to reach. */
enum { CYCLE = 2, COLD_FRACTION = 16 };
static const homes_costs_t stacked_costs = {
    .access = 3, .access_part = 2, .move = 2, .save = 7, .preserve = 6};
static const homes_costs_t static_costs = {
    .access = 1, .access_part = 2, .move = 2, .save = 4, .preserve = 4};

/* Those that few instructions can use come first, for variables that do not care. */
static const uint8_t word_pool[] = {ADSP_AR,  ADSP_AY0, ADSP_MX1, ADSP_MY1, ADSP_MX0, ADSP_MY0, ADSP_SI,
                                    ADSP_AX1, ADSP_AX0, ADSP_MR1, ADSP_MR0, ADSP_SR1, ADSP_SR0, ADSP_AY1};
static const uint8_t pointer_pool[] = {ADSP_I1, ADSP_I2, ADSP_I3, ADSP_I0};

static register_set_t clobbers_of(function_t *function, const ir_instruction_t *instruction, role_t role)
{
    const register_set_t by_multiplying = SET_SCRATCH | SET_MR | SET_OF(MY0);
    if (role != ROLE_PLAIN)
        return role == ROLE_ACCUMULATES ? by_multiplying : 0;
    switch (instruction->op) {
    case IR_LABEL:
    case IR_JUMP: return 0;
    case IR_ARGUMENT: return SET_OF(AY0);
    case IR_LOAD:
    case IR_STORE: return SET_SCRATCH | SET_OF(I0);
    case IR_EXTEND: return SET_SCRATCH | (instruction->is_signed ? SET_SR : 0);
    case IR_SHIFT_LEFT:
    case IR_SHIFT_RIGHT: return SET_SCRATCH | SET_SR;
    case IR_MULTIPLY: return by_multiplying | (instruction->a.bytes == 4 ? SET_SR | SET_OF(MY1) : 0);
    case IR_DIVIDE:
    case IR_REMAINDER: return SET_SCRATCH | adsp21xx_division_clobbers(function, instruction);
    default: return SET_SCRATCH;
    }
}

static void avoid(function_t *function, ir_operand_t operand, register_set_t set)
{
    if (operand.kind == IR_VARIABLE)
        function->request.wishes[operand.index].avoided |= set;
}

/* Registers are saved before the first argument that goes to memory, so what is set after that cannot be. */
static void describe_call(function_t *function, uint32_t index)
{
    const ir_instruction_t *code = function->ir->code.items;
    homes_request_t *request = &function->request;
    plan_interface_t callee = plan_call_interface(function->arena, function->gen->plan, &code[index]);
    request->steps[index].clobbers |= callee.argument_registers;
    if (!function->gen->convention->is_static)
        request->steps[index].never_saved |= SET_POINTERS & request->steps[index].clobbers;
    avoid(function, code[index].result, SET_OF(AY0));

    uint32_t first = index;
    for (size_t left = callee.signature->parameter_bytes.count, at = index; left > 0;) {
        if (code[--at].op != IR_ARGUMENT)
            continue;
        left--;
        first = callee.arguments[code[at].position].registers.count ? first : (uint32_t)at;
    }
    for (; first < index; first++)
        if (code[first].result.kind == IR_VARIABLE)
            request->wishes[code[first].result.index].never_saved = true;
}

static void describe_steps(function_t *function)
{
    homes_request_t *request = &function->request;
    for (uint32_t index = 0; index < function->ir->code.count; index++) {
        const ir_instruction_t *instruction = &function->ir->code.items[index];
        homes_step_t *step = &request->steps[index];
        step->never_saved = clobbers_of(function, instruction, function->roles[index]);
        step->clobbers |= step->never_saved;
        if (instruction->op == IR_CALL)
            describe_call(function, index);
        if (instruction->op == IR_CALL || instruction->op == IR_ARGUMENT)
            avoid(function, instruction->a, SET_OF(AY0));
        if (instruction->op == IR_SHIFT_RIGHT && instruction->b.kind != IR_CONSTANT)
            avoid(function, instruction->a, SET_SCRATCH);
    }
    for (size_t index = 0; index < function->ir->variables.count; index++) {
        if (function->ir->variables.items[index].bytes == 4)
            request->wishes[index].avoided |= SET_SCRATCH;
        if (index < function->ir->signature.parameter_bytes.count)
            request->wishes[index].avoided |= SET_OF(AY0);
    }
}

typedef struct {
    function_t *function;
    int64_t (*savings)[G_N_ELEMENTS(word_pool)];
    int64_t weight; /* of the instruction in hand */
} survey_t;

/* A move is saved if the variable is in one of these registers. */
static void favour(const survey_t *survey, ir_operand_t operand, register_set_t set)
{
    for (size_t place = 0; operand.kind == IR_VARIABLE && place < G_N_ELEMENTS(word_pool); place++)
        if (set & ADSP_BIT(word_pool[place]))
            survey->savings[operand.index][place] += survey->weight * CYCLE;
}

static bool comes_from(const survey_t *survey, const ir_instruction_t *user, ir_operand_t operand,
                       bool a_load)
{
    if (user == survey->function->ir->code.items || !ir_same(user[-1].result, operand))
        return false;
    return (user[-1].op == IR_LOAD) == a_load;
}

/* A result is at hand as X, and a load can as well go to Y. */
static void favour_pair(const survey_t *survey, const ir_instruction_t *instruction, register_set_t x_set,
                        register_set_t y_set)
{
    ir_operand_t a = instruction->a, b = instruction->b;
    bool turned =
        b.kind == IR_VARIABLE && (a.kind != IR_VARIABLE || comes_from(survey, instruction, b, false) ||
                                  comes_from(survey, instruction, a, true));
    favour(survey, turned ? b : a, x_set);
    favour(survey, turned ? a : b, y_set);
}

static void survey_instruction(const survey_t *survey, const ir_instruction_t *instruction, role_t role)
{
    ir_op_t op = instruction->op;
    if (role == ROLE_ACCUMULATES || op == IR_MULTIPLY) {
        register_set_t sum_set = instruction->result.bytes == 4 ? SET_MR : SET_OF(MR0);
        favour(survey, instruction->result, sum_set);
        if (op == IR_MULTIPLY)
            favour_pair(survey, instruction, SET_MAC_X, SET_MAC_Y);
        else
            favour(survey, ir_same(instruction->a, instruction[-1].result) ? instruction->b : instruction->a,
                   sum_set);
        survey->function->request.wishes[instruction->result.index].hint =
            (register_list_t){instruction->result.bytes / 2, {ADSP_MR0, ADSP_MR1}, sum_set};
    } else if (op == IR_SHIFT_LEFT || op == IR_SHIFT_RIGHT || (op == IR_EXTEND && instruction->is_signed)) {
        favour(survey, instruction->a, SET_SHIFTER_X);
        favour(survey, instruction->result, SET_SR);
        if (instruction->result.bytes == 4)
            survey->function->request.wishes[instruction->result.index].hint =
                (register_list_t){2, {ADSP_SR0, ADSP_SR1}, SET_SR};
    } else if ((op >= IR_NEGATE && op <= IR_XOR) || op == IR_BRANCH) {
        favour_pair(survey, instruction, SET_ALU_X, SET_ALU_Y);
        favour(survey, instruction->result, SET_OF(AR));
    }
}

/* Registers are given out in the order of the code, so code far colder than the hottest gets no say. */
static void survey_operands(function_t *function)
{
    const ir_function_t *ir = function->ir;
    survey_t survey = {function, arena_alloc(function->arena, sizeof *survey.savings * ir->variables.count),
                       0};
    int64_t hottest = 0;
    for (size_t index = 0; index < ir->code.count; index++) {
        survey.weight = homes_weight(&ir->code.items[index]);
        hottest = MAX(hottest, survey.weight);
        survey_instruction(&survey, &ir->code.items[index], function->roles[index]);
    }
    for (size_t index = 0; index < ir->variables.count; index++)
        if (function->request.liveness.variables[index].weight * COLD_FRACTION >= (uint64_t)hottest)
            function->request.wishes[index].savings = survey.savings[index];
}

typedef struct {
    bool is_followed;    /* to load or store */
    bool is_read_whole;  /* so that all 16 bits matter */
    bool may_be_outside; /* of the 14-bit addresses */
} pointer_use_t;

static void note_pointer_uses(pointer_use_t *uses, const ir_instruction_t *instruction)
{
    ir_operand_t result = instruction->result;
    bool steps =
        (instruction->op == IR_ADD || instruction->op == IR_SUBTRACT) && ir_same(instruction->a, result);
    IR_EACH_READ (operand, instruction) {
        bool is_address =
            operand == &instruction->a && (instruction->op == IR_LOAD || instruction->op == IR_STORE);
        if (operand->kind != IR_VARIABLE)
            continue;
        uses[operand->index].is_followed |= is_address;
        uses[operand->index].is_read_whole |= !is_address &&
                                              !(instruction->op == IR_ADD && ir_same(*operand, result)) &&
                                              !(steps && operand == &instruction->a);
    }
    bool takes_address =
        instruction->op == IR_MOVE && (instruction->a.kind == IR_GLOBAL || instruction->a.kind == IR_OBJECT);
    bool steps_by_little = steps && instruction->b.kind == IR_CONSTANT && instruction->b.value <= 2;
    if (result.kind == IR_VARIABLE && !takes_address && !steps_by_little)
        uses[result.index].may_be_outside = true;
}

/* Gives homes that have only the pointers, or none if there are no pointers to place. */
static homes_t assign_pointers(function_t *function)
{
    const ir_function_t *ir = function->ir;
    pointer_use_t *uses = ARENA_ARRAY(function->arena, pointer_use_t, ir->variables.count);
    VECTOR_EACH (instruction, ir->code)
        note_pointer_uses(uses, instruction);
    homes_request_t request = function->request;
    request.pool = pointer_pool;
    request.pool_count = G_N_ELEMENTS(pointer_pool);
    request.wishes = ARENA_ARRAY(function->arena, homes_wish_t, ir->variables.count);
    bool any = false;
    for (size_t index = 0; index < ir->variables.count; index++) {
        bool may_be_outside = uses[index].may_be_outside || index < ir->signature.parameter_bytes.count;
        bool suits = uses[index].is_followed && !(uses[index].is_read_whole && may_be_outside);
        request.wishes[index].kept = !suits || function->request.wishes[index].kept;
        request.wishes[index].never_saved = function->request.wishes[index].never_saved;
        request.wishes[index].avoided = uses[index].is_read_whole ? SET_OF(I0) : 0;
        any |= suits;
    }
    return any ? homes_assign(function->gen, &request) : (homes_t){0};
}

static void assign_homes(function_t *function)
{
    const ir_function_t *ir = function->ir;
    homes_t pointers = assign_pointers(function);
    for (size_t index = 0; pointers.used && index < ir->variables.count; index++)
        function->request.wishes[index].kept |= pointers.variables[index].kind == HOME_REGISTERS;
    survey_operands(function);
    function->request.pool = word_pool;
    function->request.pool_count = G_N_ELEMENTS(word_pool);
    function->homes = homes_assign(function->gen, &function->request);
    if (!pointers.used)
        return;
    function->homes.used |= pointers.used;
    for (size_t index = 0; index < ir->variables.count; index++)
        if (pointers.variables[index].kind == HOME_REGISTERS)
            function->homes.variables[index] = pointers.variables[index];
    for (size_t index = 0; index < ir->code.count; index++)
        function->homes.live_across[index] |= pointers.live_across[index];
}

static void lay_out_frame(function_t *function)
{
    codegen_t *gen = function->gen;
    const homes_t *homes = &function->homes;
    bool is_static = gen->convention->is_static;
    uint32_t save_cells = (uint32_t)__builtin_popcountll(function->static_saves);
    uint32_t cells = homes->slot_cells + save_cells + homes->object_cells;
    if (cells > gen->target->ram.end - gen->target->ram.start)
        fail_nofit("the locals of %s take %u words, more than the %s's data memory", function->ir->name,
                   cells, gen->target->name);
    codegen_set_locals(gen, cells, 0);
    function->arguments = is_static ? codegen_static_arguments(gen, &gen->function->interface)
                                    : asm_address(function->frame, codegen_arguments_offset(gen, 0));
    function->slots =
        is_static ? codegen_static_locals(gen) : asm_address(function->frame, codegen_locals_offset(gen, 0));
    function->saves = word_at(function->slots, (int32_t)homes->slot_cells).value;
    function->objects = word_at(function->saves, (int32_t)save_cells).value;
}

void adsp21xx_allocate(function_t *function)
{
    const convention_t *convention = function->gen->convention;
    function->request.costs = convention->is_static ? static_costs : stacked_costs;
    if (!convention->pushes_registers)
        function->request.costs.save = 0;
    describe_steps(function);
    assign_homes(function);

    register_set_t changed = function->homes.used, saved_for_calls = 0;
    for (size_t index = 0; index < function->ir->code.count; index++) {
        changed |= function->request.steps[index].clobbers;
        saved_for_calls |= function->request.steps[index].clobbers & function->homes.live_across[index];
    }
    function->preserved = convention->preserved & changed & SET_WORKING;
    function->static_saves = convention->is_static ? saved_for_calls : 0;
    lay_out_frame(function);
}
