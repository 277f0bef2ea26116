export default { outputDir: 'results', use: { launchOptions: { executablePath: process.env.KUBERACE_CHROMIUM } } };
