// An ESLint rule. Calling a generator does nothing until it is run, and types don't show that.
export default {
  meta: { messages: { floating: 'This work never runs. Use yield* or runToEnd.' } },
  create(context) {
    const { getTypeAtLocation } = context.sourceCode.parserServices;
    return {
      'ExpressionStatement > CallExpression'(node) {
        if (getTypeAtLocation(node).getSymbol()?.name === 'Generator') context.report({ node, messageId: 'floating' });
      },
    };
  },
};
