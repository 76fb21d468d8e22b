export const ScriptsView = () => null;
